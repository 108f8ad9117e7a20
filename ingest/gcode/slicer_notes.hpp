#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/number.hpp"
#include "materials/records/extrusion.hpp"

namespace beadwise {

/// What PrusaSlicer, Cura, Orca and Bambu Studio say in the comments of their G-code.
struct SlicerNotes {
  std::string slicer;
  Role role = Role::unmarked;
  double height = kMissing;          ///< The height of the beads that follow.
  double nominal_height = kMissing;  ///< The layer height of the whole print, as Cura states it.
  /// One value for each tool, as written: in mm and °C.
  std::vector<std::string> nozzles, filament_diameters, materials, temperatures;

  /// Updates the notes from one comment, given without its semicolon.
  void read(std::string_view comment);
};

}  // namespace beadwise
