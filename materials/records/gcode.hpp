#pragma once

#include <string>
#include <vector>

#include "core/units.hpp"
#include "materials/records/extrusion.hpp"

namespace beadwise {

/// What a G-code file says as a whole. What it does not state is missing or empty.
struct GcodeSummary {
  std::string source, slicer;
  std::vector<std::string> materials;  ///< The different ones that the part's tools hold.
  double filament = 0;                 ///< Positive E on moves in X or Y, without the flow override.
  double time = 0;                     ///< Estimated from speeds and acceleration, without waits for heat.
  double nozzle = kMissing;
  double filament_diameter = kMissing;
  double temperature = kMissing;  ///< The slicer's setting, for beads before which no command sets one.
  std::size_t layers = 0, retractions = 0;
  std::vector<int> tools;  ///< Those that print the part.
  bool has_roles = false;
  std::vector<Finding> findings;

  /// Of 1.75 mm filament, unless the file says otherwise.
  [[nodiscard]] double filament_area() const {
    const double diameter = is_known(filament_diameter) ? filament_diameter : 1.75 * kMillimetre;
    return std::numbers::pi / 4 * diameter * diameter;
  }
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

/// Refuses a print that has no bead of a part, or a bead without a finite place, height, speed and amount of
/// filament.
void require_part(const Gcode& gcode);

}  // namespace beadwise
