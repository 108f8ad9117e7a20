#pragma once

#include <vector>

#include "mechanics/mesh/mesh.hpp"
#include "part/mapping/path_index.hpp"

namespace beadwise {

/// Where a mesh lies on the bed. The mesh is in mm, and positions on the bed are in metres.
struct Placement {
  Axes bed = kGlobalAxes;            ///< The bed's x, y and z in the mesh's coordinates.
  Vector3 offset = Vector3::Zero();  ///< The mesh's origin on the bed.

  /// The position on the bed of a point of the mesh.
  [[nodiscard]] Vector3 operator()(const Vector3& point) const;
};

/// The beads of one class and direction within an element.
struct BeadShare {
  std::uint32_t bead_class;
  std::uint8_t direction;  ///< On the bed, in steps of `PathIndex::kDirectionStep`.
  std::uint8_t weight;  ///< Their share of the element's plastic, in steps of 1 / `kWholeWeight`; at least 1.

  /// A chosen resolution, coarse enough that many elements share a layup. Rounded weights may not sum to it.
  static constexpr int kWholeWeight = 16;

  auto operator<=>(const BeadShare&) const = default;
};

/// The piece of an element within one slab of the `PathIndex`.
struct Slice {
  float x, y;  ///< The mean of its section's corners, on the bed.
  float area, thickness;
  float fill;           ///< The area under beads over `area`. It exceeds 1 where beads overlap.
  std::uint32_t level;  ///< How many of the index's levels lie below it.
  bool is_layer;        ///< False above and below the print, and for a sliver between two levels.
};

/// What the toolpath lays into one element.
struct ElementContent {
  double filled = 0;              ///< The volume of the beads in it. Overlaps count twice.
  double infill = 0;              ///< The part of that volume which may be sparse infill.
  double layer_time = 0;          ///< The longest among its beads.
  std::vector<Slice> slices;      ///< From the bottom up.
  std::vector<BeadShare> shares;  ///< The largest first; empty if the element has no beads.
};

/// Cuts the element at the middle height of each of its slices, and clips each bead to that section.
/// Quadratic elements are taken with straight edges. `cell` must be a tetrahedron, wedge or hexahedron.
ElementContent content_of(const PathIndex& index, const Mesh& mesh, const Placement& placement,
                          std::size_t cell);

}  // namespace beadwise
