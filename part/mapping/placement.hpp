#pragma once

#include <optional>
#include <string>

#include "part/mapping/path_mapping.hpp"

namespace beadwise {

/// What the user states about a mesh's placement on the bed. `find_placement` finds the rest.
struct PlacementHint {
  std::optional<Vector3> build_direction;  ///< In the mesh's coordinates.
  double rotation = kMissing;              ///< Of the mesh on the bed, anticlockwise from above.
  std::optional<Vector3> offset;           ///< The mesh's origin on the bed, in metres.
};

/// Finds how a mesh in mm lies on the bed.
///
/// Among the 24 quarter turns that agree with the hint and give the mesh the size of the print, it takes the
/// one that holds the most plastic. It refuses a mesh that fits in none. It also refuses a tie between two
/// turns that give the mesh different material, or that are not related by a symmetry of the mesh.
///
/// With an offset nothing is searched: the build direction defaults to z and the rotation to 0, and the mesh
/// may be a piece of the print. `where` names the mesh in errors.
Placement find_placement(const PathIndex& index, const Mesh& mesh, const PlacementHint& hint,
                         const Position& where);

/// The placement as text: the build direction, rotation and offset that would select it.
std::string describe(const Placement& placement);

/// The median size of the elements of a mesh in mm, from a sample of them. The result is in metres.
double usual_cell_size(const Mesh& mesh);

}  // namespace beadwise
