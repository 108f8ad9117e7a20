#pragma once

#include <vector>

#include "learn/model/coupon_groups.hpp"

/// Finds values that would drag a fit. Each one set aside is added to the table's findings.
namespace beadwise {

/// Why this polymer and printer cannot run at the setting; empty if they can.
std::string why_impossible(const Setting& setting, const ProcessModel& physics);

/// Sets aside a measured filament speed that is out of all proportion to the commanded one, and says why.
/// Empty if the speed is possible.
std::string set_aside_impossible_feed(Setting& setting, const ProcessModel& physics);

/// Leaves out rows that cannot have been printed, and sets aside impossible sensor values. Refuses a table in
/// which most are: its units or its printer are then wrong.
void screen_impossible(CouponTable& table, const ProcessModel& physics);

/// Sets aside a value that both its own print and its whole setting contradict. A weak coupon or print stays:
/// that is scatter which a part will also have.
void screen_replicates(CouponTable& table, const std::vector<SettingGroup>& groups,
                       const ProcessModel& physics);

/// Sets aside values far from the calibrated physics, and returns whether there were any. A low strength is
/// reported but kept, as it may be real.
bool screen_against_physics(CouponTable& table, const ProcessModel& physics);

}  // namespace beadwise
