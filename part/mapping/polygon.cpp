#include "part/mapping/polygon.hpp"

#include <algorithm>
#include <cmath>

#include "core/units.hpp"

namespace beadwise {
namespace {

using Point = Polygon::Point;

/// Twice the area of the triangle; positive if its points run anticlockwise.
double twice_signed_area(const Point& a, const Point& b, const Point& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// One step of Sutherland-Hodgman clipping: keeps the part in which `side` (±1) times the coordinate is no
/// more than `limit`.
void clip(const Polygon& whole, std::size_t coordinate, double side, double limit, Polygon& kept) {
  kept.size = 0;
  for (std::size_t i = 0, before = whole.size - 1; i < whole.size && kept.size + 2 <= kept.points.size();
       before = i++) {
    const Point& a = whole.points[before];
    const Point& b = whole.points[i];
    const double beyond_a = side * a[coordinate] - limit;
    const double beyond_b = side * b[coordinate] - limit;
    if ((beyond_a > 0) != (beyond_b > 0)) {
      const double share = beyond_a / (beyond_a - beyond_b);
      kept.points[kept.size++] = {a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])};
    }
    if (beyond_b <= 0) kept.points[kept.size++] = b;
  }
}

/// The edges of a tetrahedron, wedge or hexahedron. Each is two digits, which number its corners as VTK does.
std::string_view edges_of(std::size_t corners) {
  return corners == 4 ? "010203121323" : corners == 6 ? "011220344553031425" : "011223304556677404152637";
}

}  // namespace

double Polygon::area() const {
  double twice = 0;
  for (std::size_t i = 2; i < size; ++i) twice += twice_signed_area(points[0], points[i - 1], points[i]);
  return twice / 2;
}

double Polygon::area_under(Point start, Point end, double width) const {
  const double length =
      std::sqrt((end[0] - start[0]) * (end[0] - start[0]) + (end[1] - start[1]) * (end[1] - start[1]));
  if (length == 0) return 0;
  const Point along{(end[0] - start[0]) / length, (end[1] - start[1]) / length};
  const Point half{length / 2, width / 2};
  // In axes centred on the rectangle, each of its sides bounds one coordinate. Successive clips alternate
  // between the two buffers.
  std::array<Polygon, 2> buffers;
  std::array<Range, 2> extent{{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}}};
  for (std::size_t i = 0; i < size; ++i) {
    const Point from{points[i][0] - start[0], points[i][1] - start[1]};
    const Point local{from[0] * along[0] + from[1] * along[1] - half[0],
                      from[1] * along[0] - from[0] * along[1]};
    buffers[0].points[i] = local;
    for (std::size_t k = 0; k < 2; ++k)
      extent[k] = {std::min(extent[k].low, local[k]), std::max(extent[k].high, local[k])};
  }
  buffers[0].size = size;
  for (std::size_t k = 0; k < 2; ++k) {
    if (extent[k].low >= half[k] || extent[k].high <= -half[k]) return 0;
  }
  std::size_t clips = 0;
  for (std::size_t k = 0; k < 2; ++k) {
    for (const double side : {-1.0, 1.0}) {
      if ((side > 0 ? extent[k].high : -extent[k].low) <= half[k]) continue;
      clip(buffers[clips % 2], k, side, half[k], buffers[1 - clips % 2]);
      ++clips;
    }
  }
  return buffers[clips % 2].area();
}

Polygon section_of(std::span<const Vector3> corners, double z) {
  std::array<Point, 12> cuts;
  std::size_t count = 0;
  const std::string_view edges = edges_of(corners.size());
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    const Vector3& a = corners[static_cast<std::size_t>(edges[i] - '0')];
    const Vector3& b = corners[static_cast<std::size_t>(edges[i + 1] - '0')];
    if ((a[2] > z) == (b[2] > z)) continue;
    const double share = (z - a[2]) / (b[2] - a[2]);
    const Point cut{a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])};
    // Insertion keeps the cuts sorted, as the hull needs them.
    std::size_t at = count++;
    for (; at > 0 && cut < cuts[at - 1]; --at) cuts[at] = cuts[at - 1];
    cuts[at] = cut;
  }
  // Andrew's monotone chain: the lower side, and then the upper.
  Polygon hull;
  if (count < 3) return hull;
  for (std::size_t i = 0, floor = 1; i < 2 * count - 1; ++i) {
    if (i == count) floor = hull.size;
    const Point& next = cuts[i < count ? i : 2 * count - 2 - i];
    while (hull.size > floor &&
           twice_signed_area(hull.points[hull.size - 2], hull.points[hull.size - 1], next) <= 0)
      --hull.size;
    hull.points[hull.size++] = next;
  }
  --hull.size;
  return hull;
}

}  // namespace beadwise
