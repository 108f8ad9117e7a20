#include "envelope/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"
#include "core/statistics.hpp"

namespace beadwise {
namespace {

double dot(const Vector3& a, const Vector3& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Of the solid elements only, as a deck may have reference nodes elsewhere.
std::vector<Vector3> used_points(const Mesh& mesh) {
  std::vector<bool> seen(mesh.point_count());
  std::vector<Vector3> result;
  std::vector<std::size_t> points;
  for (std::size_t cell = 0; cell < mesh.cell_count(); ++cell) {
    mesh.cell_points(cell, points);
    for (const std::size_t point : points) {
      if (!seen[point]) result.push_back(mesh.point(point));
      seen[point] = true;
    }
  }
  return result;
}

Box box_of(const std::vector<Vector3>& points, const Placement& placement) {
  Box box = kEmptyBox;
  for (const Vector3& point : points) extend(box, placement(point));
  return box;
}

double span_of(Range range) { return range.high - range.low; }

std::string box_text(const Box& box) {
  return fmt::format("{:.4g} x {:.4g} x {:.4g} mm from {:.4g}, {:.4g}, {:.4g}", span_of(box[0]) / kMillimetre,
                     span_of(box[1]) / kMillimetre, span_of(box[2]) / kMillimetre, box[0].low / kMillimetre,
                     box[1].low / kMillimetre, box[2].low / kMillimetre);
}

/// A bead's width, a rounded layer, and shrinkage.
double tolerance(const Box& path, std::size_t axis) {
  return (axis == 2 ? 0.5 : 1.3) * kMillimetre + 0.02 * span_of(path[axis]);
}

std::vector<Axes> turns_of(const PlacementHint& hint) {
  std::vector<Vector3> builds{{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}};
  if (hint.build_direction || hint.offset) builds = {hint.build_direction.value_or(builds[0])};
  std::vector<Axes> turns;
  for (const Vector3& build : builds) {
    for (int quarter = 0; quarter < (is_known(hint.rotation) || hint.offset ? 1 : 4); ++quarter)
      turns.push_back(raster_axes(build, is_known(hint.rotation) ? -hint.rotation : -quarter * 90 * kDegree));
  }
  return turns;
}

double sampled_fill(const PathIndex& index, const Mesh& mesh, const Placement& placement) {
  constexpr std::size_t kSamples = 20'011;
  const std::size_t samples = std::min(kSamples, mesh.cell_count());
  double filled = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    // The golden ratio keeps the sample out of step with a regular mesh.
    const auto scattered = static_cast<std::size_t>(std::fmod(static_cast<double>(i) * std::numbers::phi, 1) *
                                                    static_cast<double>(mesh.cell_count()));
    filled += content_of(index, mesh, placement, samples == mesh.cell_count() ? i : scattered).filled;
  }
  return filled;
}

}  // namespace

Placement find_placement(const PathIndex& index, const Mesh& mesh, const PlacementHint& hint,
                         const Position& where) {
  constexpr double kAsGood = 0.99;
  const Box& path = index.box();
  const std::vector<Vector3> points = used_points(mesh);
  const std::vector<Axes> turns = turns_of(hint);
  std::vector<Placement> fitting;
  for (const Axes& turn : turns) {
    Placement placement{turn, hint.offset.value_or(Vector3{})};
    const Box box = box_of(points, placement);
    bool fits = true;
    for (std::size_t k = 0; k < 3; ++k) {
      const double excess = hint.offset ? std::max(path[k].low - box[k].low, box[k].high - path[k].high)
                                        : std::abs(span_of(box[k]) - span_of(path[k]));
      fits = fits && excess <= tolerance(path, k);
      if (!hint.offset)
        placement.offset[k] =
            path[k].low - box[k].low + (k == 2 ? 0 : (span_of(path[k]) - span_of(box[k])) / 2);
    }
    if (fits) fitting.push_back(placement);
  }
  if (fitting.empty()) {
    throw InputError(
        where,
        fmt::format("the mesh does not overlay the path: it is {}, and the print {}",
                    box_text(box_of(points, {turns[0], hint.offset.value_or(Vector3{})})), box_text(path)),
        "Give a mesh in mm of this part; --build-direction, --rotation and --offset place it");
  }
  if (fitting.size() == 1) return fitting[0];
  std::vector<double> scores(fitting.size());
  parallel_for(fitting.size(), [&](std::size_t i) { scores[i] = sampled_fill(index, mesh, fitting[i]); });
  std::vector<Placement> best;
  for (std::size_t i = 0; i < fitting.size(); ++i) {
    if (scores[i] >= kAsGood * std::ranges::max(scores)) best.push_back(fitting[i]);
  }
  const auto is_unlike = [&](const Placement& other) {
    return std::abs(dot(other.bed[0], best[0].bed[0]) * dot(other.bed[2], best[0].bed[2])) < 0.5;
  };
  if (const auto rival = std::ranges::find_if(best, is_unlike);
      rival != best.end() && best[0].bed != turns[0]) {
    throw InputError(where,
                     fmt::format("the mesh fits the path equally with {} and with {}", describe(best[0]),
                                 describe(*rival)),
                     "Choose with --build-direction and --rotation");
  }
  return best[0];
}

std::string describe(const Placement& placement) {
  const Axes unturned = raster_axes(placement.bed[2], 0);
  const double rotation = -std::atan2(dot(placement.bed[0], unturned[1]), dot(placement.bed[0], unturned[0]));
  return fmt::format("build direction {}, rotation {:.4g}°, offset {:.2f}, {:.2f}, {:.2f} mm",
                     describe(placement.bed[2]), std::round(rotation / kDegree * 100) / 100 + 0.0,
                     placement.offset[0] / kMillimetre, placement.offset[1] / kMillimetre,
                     placement.offset[2] / kMillimetre);
}

double usual_cell_size(const Mesh& mesh) {
  std::vector<double> sizes;
  std::vector<std::size_t> points;
  for (std::size_t cell = 0; cell < mesh.cell_count(); cell += 1 + mesh.cell_count() / 1000) {
    mesh.cell_points(cell, points);
    Box box = kEmptyBox;
    for (const std::size_t point : points) extend(box, mesh.point(point));
    sizes.push_back(std::cbrt(span_of(box[0]) * span_of(box[1]) * span_of(box[2])) * kMillimetre);
  }
  return median(sizes);
}

}  // namespace beadwise
