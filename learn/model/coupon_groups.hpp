#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "materials/coupon_table.hpp"
#include "solver/process/process_model.hpp"

namespace beadwise {

/// The indices of the coupons of one print.
using PrintGroup = std::vector<std::size_t>;
/// The prints of one setting.
using SettingGroup = std::vector<PrintGroup>;

/// Whether temperature was varied on purpose: it spans 15 K or more.
bool temperature_is_factor(std::span<const Coupon> coupons);

/// Groups the coupons by setting and then by print, in an order that does not depend on that of the rows.
/// Without print labels, all coupons of a setting count as one print. Where a specimen label repeats within a
/// print label, the repeats count as another print.
std::vector<SettingGroup> group_coupons(std::span<const Coupon> coupons);

/// For each coupon, the index of its setting in the result of `group_coupons`.
std::vector<std::size_t> setting_numbers(std::span<const Coupon> coupons);

/// The coupon's measured value of this response, or `kMissing`.
double measured(const Coupon& coupon, Response response, const ProcessModel& physics);
/// The standard deviation that the table states for a row that is a mean of several coupons, or `kMissing`.
double deviation(const Coupon& coupon, Response response);
/// Makes the coupon's value of this response missing, so that no fit uses it.
void set_aside(Coupon& coupon, Response response);

}  // namespace beadwise
