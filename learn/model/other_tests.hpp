#pragma once

#include "learn/model/model.hpp"
#include "materials/coupon_table.hpp"

namespace beadwise {

// A model is fitted to coupons in tension. These functions carry the results of other tests to any of its
// settings.

/// The tensile means at a complete setting. The operation of each direction comes from `operate`.
template <class Operate>
TensileMeans tensile_means(const Model& model, Setting setting, const Operate& operate) {
  TensileMeans means{};
  for (std::size_t k = 0; k < means.size(); ++k) {
    if (model.space.states_angle()) setting.angle = k == 0 ? 0 : 90 * kDegree;
    means.at(k) = model.predict(Response::strength, operate(setting)).value;
  }
  return means;
}
TensileMeans tensile_means(const Model& model, const Setting& setting);

/// The factor, at most 1, on a strength that was measured where the tensile means are `there`, at a setting
/// where they are `here`. Compression follows the strength along the beads, and any other the one that falls
/// more.
double carried_share(Property strength, const TensileMeans& here, const TensileMeans& there);

/// Summarises the table's `other_tests` by strength and setting. A row at a setting that the model cannot
/// predict gets a finding.
std::vector<TestedStrength> tested_strengths(const Model& model, CouponTable& table);

/// Sets each strength that the card lacks and `model.tested` has for this material. It is a mean over the
/// tested settings, weighted by nearness, each lowered by `carried_share`; its uncertainty grows with their
/// disagreement and their distance. `here` are the tensile means at the complete `setting`.
void add_tested_strengths(const Model& model, const Setting& setting, const TensileMeans& here, Card& card);

}  // namespace beadwise
