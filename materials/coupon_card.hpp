#pragma once

#include "materials/card.hpp"
#include "materials/coupon_table.hpp"

namespace beadwise {

/// The provisional allowables of a few coupons that were printed solid at one setting, in any direction and
/// loading. The library's entry for `polymer` gives the rest; if that is empty, the coupons' material is
/// taken. The table's findings become notes.
///
/// Refuses coupons of several settings or materials, which need a model, and sparse ones.
Card card_of_coupons(const CouponTable& table, std::string polymer = {});

}  // namespace beadwise
