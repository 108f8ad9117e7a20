#include "part/mapping/path_mapping.hpp"

#include <algorithm>
#include <utility>

namespace beadwise {
namespace {

struct Deposit {
  std::uint32_t bead_class;
  std::uint8_t direction;
  double volume;
};

void add_deposit(std::vector<Deposit>& deposits, const PathIndex::Strip& strip, double volume) {
  const auto same = std::ranges::find_if(deposits, [&](const Deposit& own) {
    return own.bead_class == strip.bead_class && own.direction == strip.direction;
  });
  if (same == deposits.end()) return deposits.push_back({strip.bead_class, strip.direction, volume});
  same->volume += volume;
}

std::vector<BeadShare> shares_of(std::vector<Deposit>& deposits, double filled) {
  constexpr double kLeastShare = 0.002;
  std::ranges::sort(deposits, {}, [](const Deposit& own) {
    return std::tuple(-own.volume, own.bead_class, own.direction);
  });
  std::vector<BeadShare> shares;
  for (const Deposit& own : deposits) {
    if (shares.empty() || own.volume >= kLeastShare * filled)
      shares.push_back({own.bead_class, own.direction,
                        static_cast<std::uint8_t>(std::max(std::lround(16 * own.volume / filled), 1L))});
  }
  return shares;
}

}  // namespace

Vector3 Placement::operator()(const Vector3& point) const {
  Vector3 result = offset;
  for (std::size_t k = 0; k < 3; ++k)
    result[k] += kMillimetre * (bed[k][0] * point[0] + bed[k][1] * point[1] + bed[k][2] * point[2]);
  return result;
}

ElementContent content_of(const PathIndex& index, const Mesh& mesh, const Placement& placement,
                          std::size_t cell) {
  constexpr double kThinnestGap = 0.04 * kMillimetre;
  thread_local std::vector<std::size_t> points;
  thread_local std::vector<std::uint32_t> found;
  thread_local std::vector<Deposit> deposits;
  deposits.clear();
  mesh.cell_points(cell, points);
  std::array<Vector3, 8> all;
  const auto corners = std::span(all).first(mesh.corner_count(cell));
  ElementContent content;
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < corners.size(); ++i) extend(box, corners[i] = placement(mesh.point(points[i])));
  const std::vector<double>& levels = index.levels();
  auto above = std::ranges::upper_bound(levels, box[2].low);
  for (double bottom = box[2].low; bottom < box[2].high; above += above == levels.end() ? 0 : 1) {
    const double top = above == levels.end() ? box[2].high : std::min(*above, box[2].high);
    const double thickness = top - std::exchange(bottom, top);
    if (thickness < 1e-4 * (box[2].high - box[2].low)) continue;
    const Polygon cut = section_of(corners, top - thickness / 2);
    const double area = cut.area();
    if (area <= 0) continue;
    Slice& slice =
        content.slices.emplace_back(Slice{0, 0, static_cast<float>(area), static_cast<float>(thickness), 0,
                                          static_cast<std::uint32_t>(above - levels.begin())});
    for (std::size_t i = 0; i < cut.size; ++i) {
      slice.x += static_cast<float>(cut.points[i][0] / static_cast<double>(cut.size));
      slice.y += static_cast<float>(cut.points[i][1] / static_cast<double>(cut.size));
    }
    if (above == levels.begin() || above == levels.end()) continue;
    const auto slab = static_cast<std::size_t>(above - levels.begin()) - 1;
    index.find(slab, cut, found);
    double covered = 0;
    for (const std::uint32_t i : found) {
      const PathIndex::Strip& strip = index.strip(i);
      const double own = cut.area_under({strip.x0, strip.y0}, {strip.x1, strip.y1}, strip.width);
      if (own <= 0) continue;
      covered += own;
      content.infill += strip.infill ? own * thickness : 0;
      content.layer_time = std::max<double>(content.layer_time, strip.layer_time);
      add_deposit(deposits, strip, own * thickness);
    }
    content.filled += covered * thickness;
    slice.fill = static_cast<float>(covered / area);
    slice.is_layer = *above - above[-1] > kThinnestGap;
  }
  content.shares = shares_of(deposits, content.filled);
  return content;
}

}  // namespace beadwise
