#pragma once

#include "materials/records/gcode.hpp"

namespace beadwise {

/// The settings of a part's beads. It takes them one at a time, so a file of any length can be summed up as
/// it is read.
struct PathSummary {
  static constexpr Range kNone{HUGE_VAL, -HUGE_VAL};

  Range layer_height = kNone, speed = kNone, temperature = kNone;
  double filament = 0;   ///< The length that goes into the part.
  double side_area = 0;  ///< The sum of length times height over those beads.
  bool has_roles = false;

  void add(const Extrusion& bead);
  [[nodiscard]] double mean_bead_width(double filament_area) const {
    return filament * filament_area / side_area;
  }
};

PathSummary summarise(const Gcode& gcode);

}  // namespace beadwise
