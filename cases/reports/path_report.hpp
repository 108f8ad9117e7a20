#pragma once

#include "cases/reports/report.hpp"
#include "cases/workflows/toolpath.hpp"
#include "part/toolpath/path_force.hpp"
#include "part/toolpath/path_summary.hpp"

namespace beadwise {

Report gcode_report(const GcodeSummary& summary, const PathSummary& beads);

/// Adds the force along the path, and where beads exceed a limit.
void add_forces(const Toolpath& path, const PathForces& forces, Report& report);

/// A record for each layer.
Node layer_records(std::span<const LayerStrength> layers);
/// Adds the weakest layer, and fails the report if that has no strength.
void add_weakest_layer(const PrintedLayers& printed, Report& report);

}  // namespace beadwise
