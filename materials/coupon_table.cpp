#include "materials/coupon_table.hpp"

#include <algorithm>

namespace beadwise {

void require_possible(const CouponTable& table) {
  if (table.coupons.empty() && table.other_tests.empty())
    throw InputError({table.source}, "the table has no coupon", "Add a row for each coupon");
  Position where{table.source};
  const auto require_result = [&](double value, Range possible, Dimension dimension, std::string_view name) {
    if (is_known(value)) require_within(value, possible, dimension, name, where);
  };
  const auto require_coupon = [&](const Coupon& coupon) {
    where.line = coupon.line;
    require_possible(coupon.setting, where);
    require_result(coupon.force, kPossibleExtrusionForce, Dimension::force, "force");
    require_result(coupon.strength, kPossibleCouponStrength, Dimension::stress, "strength");
    require_result(coupon.modulus, kPossibleCouponModulus, Dimension::stress, "modulus");
    if (coupon.count == 0)
      throw InputError(where, "the count of specimens is zero", "Give a count of 1 or more");
  };
  std::ranges::for_each(table.coupons, require_coupon);
  std::ranges::for_each(table.other_tests, require_coupon);
}

}  // namespace beadwise
