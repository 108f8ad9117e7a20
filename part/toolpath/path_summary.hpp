#pragma once

#include "materials/records/gcode.hpp"

namespace beadwise {

/// The ranges of the settings of a part's beads. It takes beads one at a time, so a file of any length can be
/// summarised as it is read.
struct PathSummary {
  static constexpr Range kNone{HUGE_VAL, -HUGE_VAL};  ///< The range of no values.

  Range layer_height = kNone, speed = kNone, temperature = kNone;
  double filament = 0;     ///< The length of filament that goes into the part.
  double side_area = 0;    ///< The sum of length times height over the part's beads.
  bool has_roles = false;  ///< Whether the slicer's comments say what the beads are for.

  /// Beads must come in the order of printing. Skirts, supports and purges are left out.
  void add(const Extrusion& bead);
  [[nodiscard]] double mean_bead_width(double filament_area) const {
    return filament * filament_area / side_area;
  }
};

PathSummary summarise(const Gcode& gcode);

}  // namespace beadwise
