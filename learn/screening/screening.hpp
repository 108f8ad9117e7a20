#pragma once

#include <vector>

#include "learn/model/coupon_groups.hpp"

/// Screening finds the rows and values of a coupon table that would distort a fit. A row is "left out" by
/// removing it, and a value is "set aside" by making it missing. Each gets a finding in the table.
/// docs/coupons.md has the rules.
namespace beadwise {

/// Why this polymer and printer cannot run at the setting; empty if they can.
std::string why_impossible(const Setting& setting, const ProcessModel& physics);

/// Sets aside a measured filament speed that is impossibly far above the commanded one, or whose commanded
/// speed is unknown. Returns the reason, which is empty if nothing was set aside.
std::string set_aside_impossible_feed(Setting& setting, const ProcessModel& physics);

/// Leaves out rows that cannot have been printed, and sets aside impossible sensor values. Refuses a table in
/// which most rows or filament speeds are impossible, as its units or its printer are then wrong. Rows are
/// removed, so group the coupons afterwards.
void screen_impossible(CouponTable& table, const ProcessModel& physics);

/// Sets aside a value that is an outlier both within its print and among all coupons of its setting. A low
/// strength is reported but kept, as a part may be as weak, unless it is so low and so rare that it looks
/// like a typing error. `groups` must be those of this table.
void screen_replicates(CouponTable& table, const std::vector<SettingGroup>& groups,
                       const ProcessModel& physics);

/// Sets aside values far from the calibrated physics, and returns whether it did, in which case the physics
/// should be calibrated again. A low strength is reported but kept, as it may be real.
bool screen_against_physics(CouponTable& table, const ProcessModel& physics);

}  // namespace beadwise
