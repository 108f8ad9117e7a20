#pragma once

#include <string>
#include <vector>

#include "core/units.hpp"
#include "materials/records/extrusion.hpp"

namespace beadwise {

/// The totals and slicer settings of a G-code file. A value that the file does not state is missing or empty.
/// If several tools print the part, the nozzle, filament diameter and temperature are those of the
/// highest-numbered one.
struct GcodeSummary {
  std::string source, slicer;
  std::vector<std::string> materials;  ///< The distinct filament types of the tools that print the part.
  double filament = 0;  ///< Total length extruded on moves in X or Y, without the flow override.
  double time = 0;      ///< Estimated from speeds and acceleration, without waits for heat.
  double nozzle = kMissing;
  double filament_diameter = kMissing;
  double temperature = kMissing;  ///< The slicer's nozzle temperature, for beads that have none.
  std::size_t layers = 0, retractions = 0;
  std::vector<int> tools;  ///< The numbers of the tools that print the part.
  bool has_roles = false;  ///< The slicer's comments state the roles of the beads.
  std::vector<Finding> findings;

  /// The filament's cross-section. A diameter of 1.75 mm is assumed if the file states none.
  [[nodiscard]] double filament_area() const {
    const double diameter = is_known(filament_diameter) ? filament_diameter : 1.75 * kMillimetre;
    return std::numbers::pi / 4 * diameter * diameter;
  }
  /// Whether beads of this role belong to the part. In a file that states roles, unmarked beads do not.
  [[nodiscard]] bool is_part(Role role) const {
    return role != Role::auxiliary && (role != Role::unmarked || !has_roles);
  }
};

/// A whole print in memory: its beads in the order in which they are laid.
struct Gcode {
  GcodeSummary summary;
  std::vector<Extrusion> beads;
};

inline constexpr Range kPossibleFilamentDiameter{0.5e-3, 10e-3};

/// Refuses a print without any bead of a part, and a bead whose position, height, speed or filament length is
/// not finite.
void require_part(const Gcode& gcode);

}  // namespace beadwise
