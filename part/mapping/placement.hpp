#pragma once

#include <optional>
#include <string>

#include "part/mapping/path_mapping.hpp"

namespace beadwise {

/// What the user says of the placement. The rest is found.
struct PlacementHint {
  std::optional<Vector3> build_direction;
  double rotation = kMissing;  ///< Of the mesh on the bed, anticlockwise from above.
  std::optional<Vector3> offset;
};

/// Of the quarter turns in which the mesh has the size of the print, the one that holds most of its beads.
/// Refuses a mesh that fits in no way, or equally in two that give it different material or are no symmetry
/// of it. With an offset nothing is turned but as given, and the mesh may be a piece of the print.
Placement find_placement(const PathIndex& index, const Mesh& mesh, const PlacementHint& hint,
                         const Position& where);

/// In the words of the options that would give it.
std::string describe(const Placement& placement);

/// The size of a typical element, in metres.
double usual_cell_size(const Mesh& mesh);

}  // namespace beadwise
