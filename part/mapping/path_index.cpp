#include "part/mapping/path_index.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

constexpr double kLevelStep = 1e-5;

}  // namespace

void extend(Box& box, const Vector3& point) {
  for (std::size_t k = 0; k < 3; ++k)
    box[k] = {std::min(box[k].low, point[k]), std::max(box[k].high, point[k])};
}

PathIndex::PathIndex(const Toolpath& path, const std::vector<bool>& usable, double cell) {
  std::vector<std::array<long, 2>> spans;
  std::set<long> marks;
  for (std::size_t i = 0; i < path.beads.size(); ++i) {
    const Extrusion& bead = path.beads[i];
    if (!path.summary.is_part(bead.role)) continue;
    const std::array span{std::lround((bead.top - bead.height) / kLevelStep),
                          std::lround(bead.top / kLevelStep)};
    if (spans.empty() || spans.back() != span) marks.insert(span.begin(), span.end());
    extend(box_, {bead.x0, bead.y0, bead.top - bead.height});
    extend(box_, {bead.x1, bead.y1, bead.top});
    if (!usable[path.class_of[i]]) continue;
    // The mesh touches the round side of the outer wall, as the coupons' calipers did.
    const double width = bead.width(path.summary.filament_area()) +
                         (bead.role == Role::outer_wall ? (1 - std::numbers::pi / 4) * bead.height : 0);
    const long direction = std::lround(std::atan2(bead.y1 - bead.y0, bead.x1 - bead.x0) / kDirectionStep);
    strips_.push_back({bead.x0, bead.y0, bead.x1, bead.y1, static_cast<float>(width), bead.layer_time,
                       path.class_of[i], static_cast<std::uint8_t>((direction + kDirections) % kDirections),
                       bead.role == Role::infill || bead.role == Role::unmarked});
    spans.push_back(span);
    volume_ += width * bead.length() * bead.height;
  }
  const std::vector<long> sorted(marks.begin(), marks.end());
  for (const long mark : sorted) levels_.push_back(static_cast<double>(mark) * kLevelStep);
  std::vector<std::vector<std::uint32_t>> members(sorted.size() - 1);
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    for (auto level = std::ranges::lower_bound(sorted, spans[i][0]); *level < spans[i][1]; ++level)
      members[static_cast<std::size_t>(level - sorted.begin())].push_back(i);
  }
  slabs_.resize(members.size());
  parallel_for(slabs_.size(), [&](std::size_t slab) { fill(slabs_[slab], members[slab], cell); });
}

long PathIndex::Slab::cell_at(double position, std::size_t axis) const {
  return static_cast<long>(
      std::clamp((position - corner[axis]) / cell, 0.0, static_cast<double>(cells[axis] - 1)));
}

void PathIndex::fill(Slab& slab, std::span<const std::uint32_t> members, double cell) const {
  if (members.empty()) return;
  Box box = kEmptyBox;
  double length = 0;
  for (const std::uint32_t i : members) {
    const Strip& own = strips_[i];
    extend(box, {own.x0, own.y0, own.width});
    extend(box, {own.x1, own.y1, own.width});
    length += std::hypot(own.x1 - own.x0, own.y1 - own.y0);
  }
  // Neither the cells nor their entries outnumber the beads by much.
  const auto count = static_cast<double>(members.size());
  const std::array size{box[0].high - box[0].low, box[1].high - box[1].low};
  slab.cell =
      std::max({cell, 2 * box[2].low, length / (50 * count), std::sqrt(size[0] * size[1] / (50 * count)),
                std::max(size[0], size[1]) / (50 * count)});
  slab.corner = {box[0].low, box[1].low};
  slab.cells = {static_cast<long>(size[0] / slab.cell) + 1, static_cast<long>(size[1] / slab.cell) + 1};
  const auto for_each_cell = [&](const Strip& own, const auto& visit) {
    const double half = own.width / 2;
    const double rise = own.y1 - own.y0;
    for (long row = slab.cell_at(std::min(own.y0, own.y1) - half, 1);
         row <= slab.cell_at(std::max(own.y0, own.y1) + half, 1); ++row) {
      const double bottom = slab.corner[1] + static_cast<double>(row) * slab.cell;
      const auto x_at = [&](double y, double flat) {
        return own.x0 + (rise == 0 ? flat : std::clamp((y - own.y0) / rise, 0.0, 1.0)) * (own.x1 - own.x0);
      };
      const auto [left, right] = std::minmax({x_at(bottom - half, 0), x_at(bottom + slab.cell + half, 1)});
      for (long column = slab.cell_at(left - half, 0), last = slab.cell_at(right + half, 0); column <= last;
           ++column)
        visit(static_cast<std::size_t>(row * slab.cells[0] + column));
    }
  };
  slab.starts.resize(static_cast<std::size_t>(slab.cells[0] * slab.cells[1]) + 1);
  for (const std::uint32_t i : members) for_each_cell(strips_[i], [&](std::size_t at) { ++slab.starts[at]; });
  std::partial_sum(slab.starts.begin(), slab.starts.end(), slab.starts.begin());
  slab.entries.resize(slab.starts.back());
  for (const std::uint32_t i : members)
    for_each_cell(strips_[i], [&](std::size_t at) { slab.entries[--slab.starts[at]] = i; });
}

void PathIndex::find(std::size_t slab, const Polygon& polygon, std::vector<std::uint32_t>& found) const {
  found.clear();
  const Slab& own = slabs_[slab];
  if (own.entries.empty() || polygon.size < 3) return;
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < polygon.size; ++i) extend(box, {polygon.points[i][0], polygon.points[i][1], 0});
  const long left = own.cell_at(box[0].low, 0);
  const long right = own.cell_at(box[0].high, 0);
  for (long row = own.cell_at(box[1].low, 1), last = own.cell_at(box[1].high, 1); row <= last; ++row) {
    const auto starts = own.starts.begin() + row * own.cells[0];
    found.insert(found.end(), own.entries.begin() + starts[left], own.entries.begin() + starts[right + 1]);
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

}  // namespace beadwise
