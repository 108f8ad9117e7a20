#pragma once

#include <string>
#include <vector>

#include "learn/model/coupon_groups.hpp"
#include "learn/model/model.hpp"

namespace beadwise {

/// Leaves out a row that has the setting, labels and results of an earlier row. A row that repeats only the
/// sensor values of another is reported and kept. Rows are removed, so group the coupons afterwards.
void screen_duplicates(CouponTable& table);

/// Adds the weaknesses of the experimental design to the table's findings: confounded factors, the gaps of a
/// nearly full factorial, and print labels that repeat. `model` needs its `space` and `temperatures`, but no
/// calibration.
void audit_design(CouponTable& table, const std::vector<SettingGroup>& groups, const Model& model);

/// What one change of a factor does to strength, among coupons that differ in nothing else.
struct Contrast {
  std::string factor;
  std::string from, to;        ///< The two levels, as text with units.
  std::string among;           ///< The material and load direction of the coupons, in words. May be empty.
  std::vector<double> ratios;  ///< Mean strength at `to` over that at `from`, for each pair of settings.
};

/// A numeric factor is compared from its lowest to its highest value, and a categorical one from its most
/// used level to each other level. Upright coupons are compared with the flat ones of their batch or, without
/// batches, of their setting.
std::vector<Contrast> strength_contrasts(const CouponTable& table, const Model& model);

}  // namespace beadwise
