#pragma once

#include <string_view>

namespace beadwise::testing {

/// Gives the bytes to the readers of a target: tables, units, tensile, sensor, gcode, results or model.
/// A refusal is fine; any other exception escapes.
void feed_target(std::string_view target, std::string_view bytes);

}  // namespace beadwise::testing
