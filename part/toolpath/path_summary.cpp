#include "part/toolpath/path_summary.hpp"

#include <algorithm>

namespace beadwise {
namespace {

/// A missing value leaves the range as it is.
void extend(Range& range, double value) { range = {std::min(range.low, value), std::max(range.high, value)}; }

}  // namespace

void PathSummary::add(const Extrusion& bead) {
  if (bead.role == Role::auxiliary) return;
  // Beads before the slicer's first role comment are a purge, so the summary starts again.
  if (bead.role != Role::unmarked && !has_roles) *this = {};
  has_roles = bead.role != Role::unmarked;
  extend(layer_height, bead.height);
  extend(speed, bead.speed);
  extend(temperature, bead.temperature);
  filament += bead.filament;
  side_area += bead.length() * bead.height;
}

PathSummary summarise(const Gcode& gcode) {
  PathSummary summary;
  for (const Extrusion& bead : gcode.beads) summary.add(bead);
  return summary;
}

}  // namespace beadwise
