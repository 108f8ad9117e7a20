#pragma once

#include <span>
#include <vector>

#include "materials/records/extrusion.hpp"
#include "materials/records/sensor_log.hpp"

namespace beadwise {

/// For each layer, the share of the commanded filament that a finished print's log shows to have been fed.
///
/// A log with the commanded speed is matched to the path by commanded length. Any other is matched by time,
/// with its span of feeding stretched over the path's. Refuses a log that is far longer or shorter.
std::vector<double> delivered_by_layer(std::span<const Extrusion> beads, const SensorLog& log);

}  // namespace beadwise
