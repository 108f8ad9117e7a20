#pragma once

#include "io/tables/column_table.hpp"

namespace beadwise {

// Header aliases of the quantities that several kinds of table hold.
inline constexpr std::string_view kStrengthAliases =
    "tensilestrength|ultimatetensilestrength|ultimatestrength|uts|tensilestressattensilestrength|"
    "tensilestressatmaximumload|tensilestressatmaximumforce|maximumstress|maxstress|peakstress|σt|"
    "zugfestigkeit|tensionstrength|stressatpeak";

inline constexpr std::string_view kTemperatureAliases =
    "temp|nozzletemperature|nozzletemp|printtemperature|printingtemperature|extrusiontemperature|settemp|"
    "extrudertemperature|hotendtemperature|hotendtemp|measuredtemperature|settemperature";
inline constexpr std::string_view kFeedAliases =
    "measuredfilamentspeed|filamentvelocity|filamentfeed|filamentfeedrate";
inline constexpr std::string_view kForceAliases = "extrusionforce|filamentforce|feedforce|feedingforce";

/// Refuses a table in which one of `fields` states no unit, if the median of `strengths` (read as MPa, given
/// in Pa) is too high for a plastic. This catches strengths in psi.
void require_plausible_strengths(const ColumnTable& table, std::span<const std::size_t> fields,
                                 std::vector<double> strengths);

}  // namespace beadwise
