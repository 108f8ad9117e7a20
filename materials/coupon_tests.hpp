#pragma once

#include <optional>
#include <span>

#include "materials/coupon_table.hpp"
#include "materials/sample.hpp"

namespace beadwise {

/// The loading that a cell such as "Tensile", "3-point bend", "ASTM D695" or "ILSS" names. Empty if it names
/// none, or two.
std::optional<Loading> find_loading(std::string_view cell);

/// The strength of a card that a coupon measures. A lying coupon whose beads are not all across its load
/// counts for axis 1, as a bar with ±45° fill does: its beads alone would carry at least as much.
Property strength_tested_by(const Coupon& coupon);

/// The strengths of these coupons, which may be rows of means, as one sample. With `&Coupon::modulus` and its
/// deviation, their moduli. Its mean is missing if no coupon has the value.
Sample sample_of(std::span<const Coupon> coupons, double Coupon::*value = &Coupon::strength,
                 double Coupon::*deviation = &Coupon::strength_deviation);

/// The statistics of the strength that these coupons test, which must be one. A bend bar carries more than
/// its tensile strength, as it yields from the surface inwards; the library's ratio takes that off.
ValueStatistics strength_statistics(std::span<const Coupon> coupons);

}  // namespace beadwise
