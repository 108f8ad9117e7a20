#pragma once

#include <string>
#include <vector>

#include "learn/model/coupon_groups.hpp"
#include "learn/model/model.hpp"

namespace beadwise {

/// Leaves out a row that is another one again, and reports sensor values that repeat those of another row.
void screen_duplicates(CouponTable& table);

/// Adds to the findings what the plan of the tests cannot show: factors that move together, the gaps of a
/// nearly full factorial, and labels that repeat. `model` need not be calibrated.
void audit_design(CouponTable& table, const std::vector<SettingGroup>& groups, const Model& model);

/// What one change of a factor does to strength, among coupons that differ in nothing else.
struct Contrast {
  std::string factor, from, to;
  std::string among;           ///< The material and direction.
  std::vector<double> ratios;  ///< Of the mean strengths, one for each pair of settings.
};

/// From the lowest to the highest amount, and from each factor's most used level to every other. Upright
/// coupons are set against flat ones of the same batch.
std::vector<Contrast> strength_contrasts(const CouponTable& table, const Model& model);

}  // namespace beadwise
