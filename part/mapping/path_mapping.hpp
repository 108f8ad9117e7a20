#pragma once

#include <vector>

#include "mechanics/mesh/mesh.hpp"
#include "part/mapping/path_index.hpp"

namespace beadwise {

/// Where a mesh in mm lies on the bed.
struct Placement {
  Axes bed = kGlobalAxes;            ///< The bed's x, y and z in the mesh's coordinates.
  Vector3 offset = Vector3::Zero();  ///< The mesh's origin on the bed.

  [[nodiscard]] Vector3 operator()(const Vector3& point) const;
};

/// The beads of one class and direction within an element.
struct BeadShare {
  std::uint32_t bead_class;
  std::uint8_t direction;
  std::uint8_t weight;  ///< In sixteenths of the element's beads, and at least one.

  auto operator<=>(const BeadShare&) const = default;
};

/// The piece of an element within one slab of the path.
struct Slice {
  float x, y;  ///< Its middle.
  float area, thickness;
  float fill;
  std::uint32_t level;  ///< How many of the path's levels lie below it.
  bool is_layer;        ///< False above and below the print, and for a sliver between two levels.
};

/// What the path lays into one element.
struct ElementContent {
  double filled = 0, infill = 0;  ///< Volumes.
  double layer_time = 0;          ///< The longest.
  std::vector<Slice> slices;
  std::vector<BeadShare> shares;  ///< The largest first.
};

/// Cuts the element at each slab of the path, and clips each bead to the cut. Quadratic elements are taken
/// with straight edges.
ElementContent content_of(const PathIndex& index, const Mesh& mesh, const Placement& placement,
                          std::size_t cell);

}  // namespace beadwise
