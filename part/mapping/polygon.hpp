#pragma once

#include <array>
#include <span>

#include "mechanics/axes.hpp"

namespace beadwise {

/// A convex polygon in the plane of a layer, anticlockwise.
struct Polygon {
  using Point = std::array<double, 2>;
  std::array<Point, 32> points;
  std::size_t size = 0;

  [[nodiscard]] double area() const;
  /// The area within the strip of this width around the line from `start` to `end`.
  [[nodiscard]] double area_under(Point start, Point end, double width) const;
};

/// The cut at height `z` through the convex hull of the 4, 6 or 8 corners of a solid element.
Polygon section_of(std::span<const Vector3> corners, double z);

}  // namespace beadwise
