#pragma once

#include <span>
#include <vector>

#include "materials/records/extrusion.hpp"
#include "materials/records/sensor_log.hpp"

namespace beadwise {

/// For each layer, the filament that was fed over the filament that was commanded, from a finished print's
/// sensor log. `beads` are all beads of the print, in order, and must not be empty.
///
/// A log with the commanded speed is matched to the toolpath by commanded length. Any other log is matched by
/// time: the period in which it feeds is stretched over the toolpath's duration, so a pause that the G-code
/// lacks shifts the layers. Refuses a log that is far longer or shorter than the toolpath.
std::vector<double> delivered_by_layer(std::span<const Extrusion> beads, const SensorLog& log);

}  // namespace beadwise
