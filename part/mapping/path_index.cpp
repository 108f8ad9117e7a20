#include "part/mapping/path_index.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// Levels are rounded to this chosen step, so that the top of one layer and the bottom of the next coincide.
constexpr double kLevelStep = 1e-5;
/// A grid is made coarser until its cells, and its entries, are no more than about this many per bead. The
/// limit is chosen: it bounds the memory of a sparse layer, at the cost of more candidates in each search.
constexpr double kMostCellsPerBead = 50;

}  // namespace

void extend(Box& box, const Vector3& point) {
  for (int k = 0; k < 3; ++k) box[k] = {std::min(box[k].low, point[k]), std::max(box[k].high, point[k])};
}

PathIndex::PathIndex(const Toolpath& path, const std::vector<bool>& usable, double query_size) {
  std::vector<std::array<long, 2>> spans;
  std::set<long> level_steps;
  for (std::size_t i = 0; i < path.beads.size(); ++i) {
    const Extrusion& bead = path.beads[i];
    if (!path.summary.is_part(bead.role)) continue;
    const std::array span{std::lround((bead.top - bead.height) / kLevelStep),
                          std::lround(bead.top / kLevelStep)};
    if (spans.empty() || spans.back() != span) level_steps.insert(span.begin(), span.end());
    extend(box_, {bead.x0, bead.y0, bead.top - bead.height});
    extend(box_, {bead.x1, bead.y1, bead.top});
    if (!usable[path.class_of[i]]) continue;
    // A bead with semicircular sides is (1 - π/4) times its height wider than the rectangle of its volume.
    // The mesh's surface touches that rounded side of the outer wall, as the calipers did on the coupons.
    const double width = bead.width(path.summary.filament_area()) +
                         (bead.role == Role::outer_wall ? (1 - std::numbers::pi / 4) * bead.height : 0);
    const long direction = std::lround(std::atan2(bead.y1 - bead.y0, bead.x1 - bead.x0) / kDirectionStep);
    strips_.push_back({bead.x0, bead.y0, bead.x1, bead.y1, static_cast<float>(width), bead.layer_time,
                       path.class_of[i], static_cast<std::uint8_t>((direction + kDirections) % kDirections),
                       bead.role == Role::infill || bead.role == Role::unmarked});
    spans.push_back(span);
    volume_ += width * bead.length() * bead.height;
  }
  const std::vector<long> sorted(level_steps.begin(), level_steps.end());
  for (const long mark : sorted) levels_.push_back(static_cast<double>(mark) * kLevelStep);
  std::vector<std::vector<std::uint32_t>> members(sorted.size() - 1);
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    for (auto level = std::ranges::lower_bound(sorted, spans[i][0]); *level < spans[i][1]; ++level)
      members[static_cast<std::size_t>(level - sorted.begin())].push_back(i);
  }
  slabs_.resize(members.size());
  parallel_for(slabs_.size(), [&](std::size_t slab) { build_grid(slabs_[slab], members[slab], query_size); });
}

long PathIndex::Slab::cell_at(double position, std::size_t axis) const {
  return static_cast<long>(
      std::clamp((position - corner[axis]) / cell_size, 0.0, static_cast<double>(cell_counts[axis] - 1)));
}

void PathIndex::build_grid(Slab& slab, std::span<const std::uint32_t> members, double query_size) const {
  if (members.empty()) return;
  Box box = kEmptyBox;  // Its third range is that of the beads' widths.
  double length = 0;
  for (const std::uint32_t i : members) {
    const Strip& bead = strips_[i];
    extend(box, {bead.x0, bead.y0, bead.width});
    extend(box, {bead.x1, bead.y1, bead.width});
    length += std::hypot(bead.x1 - bead.x0, bead.y1 - bead.y0);
  }
  const auto count = static_cast<double>(members.size());
  const std::array size{box[0].high - box[0].low, box[1].high - box[1].low};
  slab.cell_size = std::max({query_size, 2 * box[2].low, length / (kMostCellsPerBead * count),
                             std::sqrt(size[0] * size[1] / (kMostCellsPerBead * count)),
                             std::max(size[0], size[1]) / (kMostCellsPerBead * count)});
  slab.corner = {box[0].low, box[1].low};
  slab.cell_counts = {static_cast<long>(size[0] / slab.cell_size) + 1,
                      static_cast<long>(size[1] / slab.cell_size) + 1};
  // Visits, row by row, the cells that a bead may touch.
  const auto for_each_cell = [&](const Strip& bead, const auto& visit) {
    const double half = bead.width / 2;
    const double rise = bead.y1 - bead.y0;
    for (long row = slab.cell_at(std::min(bead.y0, bead.y1) - half, 1);
         row <= slab.cell_at(std::max(bead.y0, bead.y1) + half, 1); ++row) {
      const double bottom = slab.corner[1] + static_cast<double>(row) * slab.cell_size;
      const auto x_at = [&](double y, double share_if_along_x) {
        return bead.x0 + (rise == 0 ? share_if_along_x : std::clamp((y - bead.y0) / rise, 0.0, 1.0)) *
                             (bead.x1 - bead.x0);
      };
      const auto [left, right] =
          std::minmax({x_at(bottom - half, 0), x_at(bottom + slab.cell_size + half, 1)});
      for (long column = slab.cell_at(left - half, 0), last = slab.cell_at(right + half, 0); column <= last;
           ++column)
        visit(static_cast<std::size_t>(row * slab.cell_counts[0] + column));
    }
  };
  // A counting sort of the beads by cell.
  slab.starts.resize(static_cast<std::size_t>(slab.cell_counts[0] * slab.cell_counts[1]) + 1);
  for (const std::uint32_t i : members) for_each_cell(strips_[i], [&](std::size_t at) { ++slab.starts[at]; });
  std::partial_sum(slab.starts.begin(), slab.starts.end(), slab.starts.begin());
  slab.entries.resize(slab.starts.back());
  for (const std::uint32_t i : members)
    for_each_cell(strips_[i], [&](std::size_t at) { slab.entries[--slab.starts[at]] = i; });
}

void PathIndex::find(std::size_t slab, const Polygon& polygon, std::vector<std::uint32_t>& found) const {
  found.clear();
  const Slab& grid = slabs_[slab];
  if (grid.entries.empty() || polygon.size < 3) return;
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < polygon.size; ++i) extend(box, {polygon.points[i][0], polygon.points[i][1], 0});
  const long left = grid.cell_at(box[0].low, 0);
  const long right = grid.cell_at(box[0].high, 0);
  for (long row = grid.cell_at(box[1].low, 1), last = grid.cell_at(box[1].high, 1); row <= last; ++row) {
    const auto starts = grid.starts.begin() + row * grid.cell_counts[0];
    found.insert(found.end(), grid.entries.begin() + starts[left], grid.entries.begin() + starts[right + 1]);
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

}  // namespace beadwise
