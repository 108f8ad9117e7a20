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
  double height = kMissing;  ///< Of the beads that follow.
  double usual_height = kMissing;
  std::vector<std::string> nozzles, filament_diameters, materials, temperatures;  ///< For each tool.

  /// Takes a comment without its semicolon.
  void read(std::string_view comment);
};

}  // namespace beadwise
