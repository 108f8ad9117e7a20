#include "part/mapping/path_mapping.hpp"

#include <algorithm>
#include <utility>

namespace beadwise {
namespace {

/// Beads with less than this share of an element's plastic are left out of its layup. The threshold is
/// chosen: a lower one lets a bead that only grazes the element govern its strength.
constexpr double kLeastShare = 0.002;
/// A slab up to this thick is taken for a mismatch between levels, not for a layer. The threshold is chosen:
/// a lower one mistakes such slivers for missing layers, and a higher one overlooks thin layers.
constexpr double kThickestSliver = 0.04 * kMillimetre;
/// A slice thinner than this share of its element's height is skipped as rounding error.
constexpr double kNegligibleThickness = 1e-4;

/// The volume of the beads of one class and direction within an element.
struct Deposit {
  std::uint32_t bead_class;
  std::uint8_t direction;
  double volume;
};

void add_deposit(std::vector<Deposit>& deposits, const PathIndex::Strip& strip, double volume) {
  const auto same = std::ranges::find_if(deposits, [&](const Deposit& deposit) {
    return deposit.bead_class == strip.bead_class && deposit.direction == strip.direction;
  });
  if (same == deposits.end()) return deposits.push_back({strip.bead_class, strip.direction, volume});
  same->volume += volume;
}

std::vector<BeadShare> shares_of(std::vector<Deposit>& deposits, double filled) {
  std::ranges::sort(deposits, {}, [](const Deposit& deposit) {
    return std::tuple(-deposit.volume, deposit.bead_class, deposit.direction);
  });
  std::vector<BeadShare> shares;
  for (const Deposit& deposit : deposits) {
    if (shares.empty() || deposit.volume >= kLeastShare * filled) {
      const long weight = std::max(std::lround(BeadShare::kWholeWeight * deposit.volume / filled), 1L);
      shares.push_back({deposit.bead_class, deposit.direction, static_cast<std::uint8_t>(weight)});
    }
  }
  return shares;
}

}  // namespace

Vector3 Placement::operator()(const Vector3& point) const {
  Vector3 result = offset;
  for (int k = 0; k < 3; ++k)
    result[k] += kMillimetre * (bed[k][0] * point[0] + bed[k][1] * point[1] + bed[k][2] * point[2]);
  return result;
}

ElementContent content_of(const PathIndex& index, const Mesh& mesh, const Placement& placement,
                          std::size_t cell) {
  // These buffers are kept between calls to save allocations.
  thread_local std::vector<std::size_t> points;
  thread_local std::vector<std::uint32_t> found;
  thread_local std::vector<Deposit> deposits;
  deposits.clear();
  mesh.cell_points(cell, points);
  std::array<Vector3, 8> corner_storage;
  const auto corners = std::span(corner_storage).first(mesh.corner_count(cell));
  ElementContent content;
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < corners.size(); ++i) extend(box, corners[i] = placement(mesh.point(points[i])));
  const std::vector<double>& levels = index.levels();
  auto above = std::ranges::upper_bound(levels, box[2].low);
  for (double bottom = box[2].low; bottom < box[2].high; above += above == levels.end() ? 0 : 1) {
    const double top = above == levels.end() ? box[2].high : std::min(*above, box[2].high);
    const double thickness = top - std::exchange(bottom, top);
    if (thickness < kNegligibleThickness * (box[2].high - box[2].low)) continue;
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
      const double overlap = cut.area_under({strip.x0, strip.y0}, {strip.x1, strip.y1}, strip.width);
      if (overlap <= 0) continue;
      covered += overlap;
      content.infill += strip.infill ? overlap * thickness : 0;
      content.layer_time = std::max<double>(content.layer_time, strip.layer_time);
      add_deposit(deposits, strip, overlap * thickness);
    }
    content.filled += covered * thickness;
    slice.fill = static_cast<float>(covered / area);
    slice.is_layer = *above - above[-1] > kThickestSliver;
  }
  content.shares = shares_of(deposits, content.filled);
  return content;
}

}  // namespace beadwise
