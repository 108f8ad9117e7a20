#include "part/mapping/placement.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "mechanics/mesh/mesh_topology.hpp"

namespace beadwise {
namespace {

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

/// What a placement lays into a mesh, summed over a few blocks of it.
struct Filling {
  struct Block {
    double volume = 0, filled = 0;
    Stress directions{};  ///< The tensor product of the bead's direction with itself in the mesh's axes,
                          ///< times `filled`.
  };
  static constexpr std::size_t kMostDivisions = 4;

  Placement placement;
  double filled = 0;
  std::array<Block, kMostDivisions * kMostDivisions * kMostDivisions> blocks{};
};

/// Blocks are 10 mm or more where the mesh allows, so that the lines of infill even out.
std::size_t block_of(const Vector3& point, const Box& box) {
  std::size_t block = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    const double divisions =
        std::clamp<double>(std::floor(span_of(box[k]) / (10 * kMillimetre)), 2, Filling::kMostDivisions);
    const double place = (point[k] * kMillimetre - box[k].low) / span_of(box[k]) * divisions;
    block = block * Filling::kMostDivisions +
            static_cast<std::size_t>(std::fmin(std::fmax(place, 0), divisions - 1));
  }
  return block;
}

/// From `samples` cells of the mesh, whose own box is `box`.
Filling filling_of(const PathIndex& index, const Mesh& mesh, const Box& box, const Placement& placement,
                   std::size_t samples) {
  Filling filling{placement};
  for (std::size_t i = 0; i < samples; ++i) {
    // The golden ratio keeps the sample out of step with a regular mesh.
    const auto scattered = static_cast<std::size_t>(std::fmod(static_cast<double>(i) * std::numbers::phi, 1) *
                                                    static_cast<double>(mesh.cell_count()));
    const std::size_t cell = samples == mesh.cell_count() ? i : scattered;
    const ElementContent content = content_of(index, mesh, placement, cell);
    Filling::Block& block = filling.blocks.at(block_of(mesh.cell_centre(cell), box));
    filling.filled += content.filled;
    block.filled += content.filled;
    for (const Slice& slice : content.slices) block.volume += slice.area * slice.thickness;
    double weights = 0;
    for (const BeadShare& share : content.shares) weights += share.weight;
    for (const BeadShare& share : content.shares) {
      const Stress along = to_global({content.filled * share.weight / weights},
                                     turned(placement.bed, 2, share.direction * PathIndex::kDirectionStep));
      std::ranges::transform(block.directions, along, block.directions.begin(), std::plus());
    }
  }
  return filling;
}

/// Whether the two give the mesh other layers, other bead directions or another fill.
bool differ_in_material(const Filling& first, const Filling& second) {
  constexpr double kOtherFill = 0.15;
  // Beads at right angles differ by 1 in some component of their tensor.
  constexpr double kOtherDirection = 0.4;
  if (std::abs(first.placement.bed[2].dot(second.placement.bed[2])) < 0.5) return true;
  return !std::ranges::equal(first.blocks, second.blocks,
                             [](const Filling::Block& a, const Filling::Block& b) {
                               const double volume = std::max(a.volume, b.volume);
                               return std::abs(a.filled - b.filled) <= kOtherFill * volume &&
                                      std::ranges::equal(a.directions, b.directions, [&](double p, double q) {
                                        return std::abs(p - q) <= kOtherDirection * volume;
                                      });
                             });
}

Vector3 centroid_of(const Mesh& mesh) {
  const MeshTopology topology(mesh);
  Vector3 moment = Vector3::Zero();
  double volume = 0;
  for (std::size_t cell = 0; cell < mesh.cell_count(); ++cell) {
    const double size = topology.volume(cell);
    moment = moment + topology.centre(cell) * size;
    volume += size;
  }
  return moment * (1 / volume);
}

[[noreturn]] void refuse_tie(const Placement& first, const Placement& second, const Position& where) {
  throw InputError(
      where,
      fmt::format("the mesh fits the path equally with {} and with {}", describe(first), describe(second)),
      "Say how it is printed with " + parameter("build_direction") + " and " + parameter("rotation") +
          "; unturned is z and 0deg");
}

/// Of several placements in which the mesh has the print's size.
Placement best_of(const std::vector<Placement>& fitting, const PathIndex& index, const Mesh& mesh,
                  const Box& box, const Position& where) {
  constexpr std::size_t kSamples = 20'011;
  std::vector<Filling> rivals(fitting.size());
  const auto fill = [&](std::size_t samples) {
    parallel_for(rivals.size(), [&](std::size_t i) {
      rivals[i] = filling_of(index, mesh, box, rivals[i].placement, samples);
    });
  };
  const auto keep_within = [&](double share) {
    const double most = std::ranges::max(rivals, {}, &Filling::filled).filled;
    std::erase_if(rivals, [&](const Filling& rival) { return rival.filled < (1 - share) * most; });
  };
  for (std::size_t i = 0; i < rivals.size(); ++i) rivals[i].placement = fitting[i];
  fill(std::min(kSamples, mesh.cell_count()));
  keep_within(0.01);
  for (const Filling& rival : rivals) {
    if (differ_in_material(rivals[0], rival)) refuse_tie(rivals[0].placement, rival.placement, where);
  }
  if (rivals.size() == 1) return rivals[0].placement;

  // A mesh that is only nearly symmetric has its centroid elsewhere on the bed when it is turned.
  const Vector3 centroid = centroid_of(mesh);
  const double size = std::hypot(span_of(box[0]), span_of(box[1]), span_of(box[2]));
  const auto has_other_shape = [&](const Filling& rival) {
    return (rival.placement(centroid) - rivals[0].placement(centroid)).norm() > 1e-4 * size;
  };
  const bool needs_every_cell = mesh.cell_count() > kSamples && std::ranges::any_of(rivals, has_other_shape);
  if (needs_every_cell) fill(mesh.cell_count());
  if (needs_every_cell || mesh.cell_count() <= kSamples) keep_within(0.001);
  if (const auto rival = std::ranges::find_if(rivals, has_other_shape); rival != rivals.end())
    refuse_tie(rivals[0].placement, rival->placement, where);
  return rivals[0].placement;
}

}  // namespace

Placement find_placement(const PathIndex& index, const Mesh& mesh, const PlacementHint& hint,
                         const Position& where) {
  const Box& path = index.box();
  const std::vector<Vector3> points = used_points(mesh);
  const std::vector<Axes> turns = turns_of(hint);
  std::vector<Placement> fitting;
  for (const Axes& turn : turns) {
    Placement placement{turn, hint.offset.value_or(Vector3::Zero())};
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
    throw InputError(where,
                     fmt::format("the mesh does not overlay the path: it is {}, and the print {}",
                                 box_text(box_of(points, {turns[0], hint.offset.value_or(Vector3::Zero())})),
                                 box_text(path)),
                     "Give a mesh in mm of this part; " + parameter("build_direction") + ", " +
                         parameter("rotation") + " and " + parameter("offset") + " place it");
  }
  return fitting.size() == 1 ? fitting[0] : best_of(fitting, index, mesh, box_of(points, {}), where);
}

std::string describe(const Placement& placement) {
  const Axes unturned = raster_axes(placement.bed[2], 0);
  const double rotation = -std::atan2(placement.bed[0].dot(unturned[1]), placement.bed[0].dot(unturned[0]));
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
