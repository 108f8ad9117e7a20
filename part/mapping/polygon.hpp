#pragma once

// Convex hulls and clipping of small convex polygons, without allocation. This is the inner loop of the
// mapping. On element cuts of 1 mm and beads 0.45 mm wide, Boost.Geometry 1.74 gives the same areas, and
// takes 4 times the CPU time for the hull and 16 to 24 times for the clipping.

#include <array>
#include <span>

#include "mechanics/axes.hpp"

namespace beadwise {

/// A convex polygon in the plane of a layer, in any one unit of length. Its points run anticlockwise.
struct Polygon {
  using Point = std::array<double, 2>;
  std::array<Point, 32> points;  ///< Only the first `size` are set.
  std::size_t size = 0;

  [[nodiscard]] double area() const;
  /// The polygon's area within a rectangle of this width, whose centre line runs from `start` to `end`.
  [[nodiscard]] double area_under(Point start, Point end, double width) const;
};

/// The section of a solid element at height `z`: the convex hull of the points at which its edges cross that
/// height. `corners` are the 4, 6 or 8 of a tetrahedron, wedge or hexahedron, in VTK's order. The polygon is
/// empty if the plane misses the element.
Polygon section_of(std::span<const Vector3> corners, double z);

}  // namespace beadwise
