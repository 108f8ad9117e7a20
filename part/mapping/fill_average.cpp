#include "part/mapping/fill_average.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// Sums of filled and whole volume on a grid in each slab, stored in blocks of 16 x 16 where there are
/// elements.
class FillGrid {
 public:
  explicit FillGrid(double deviation) : step_(std::numbers::sqrt2 * deviation) {}

  void add(const Slice& slice) {
    for_each_point(
        slice, [&](std::uint64_t key) { return &blocks_[key]; },
        [&](Sums& sums, double weight) {
          const auto volume = static_cast<float>(weight * slice.area * slice.thickness);
          sums = {sums[0] + volume * slice.fill, sums[1] + volume};
        });
  }

  /// Of a slice that was added.
  [[nodiscard]] double fill_at(const Slice& slice) const {
    if (slice.area > 4 * step_ * step_) return slice.fill;
    std::array<double, 2> near{};
    for_each_point(
        slice, [&](std::uint64_t key) { return &blocks_.at(key); },
        [&](const Sums& sums, double weight) {
          near = {near[0] + weight * sums[0], near[1] + weight * sums[1]};
        });
    return std::fmax(near[0] / near[1], 0);
  }

 private:
  using Sums = std::array<float, 2>;

  /// The nine nearest points, weighted by the quadratic B-spline, which hardly depends on where the grid
  /// lies.
  template <class Find, class Visit>
  void for_each_point(const Slice& slice, const Find& find, const Visit& visit) const {
    std::array<std::uint64_t, 2> first{};
    std::array<std::array<double, 3>, 2> weights{};
    for (std::size_t k = 0; k < 2; ++k) {
      const double position = (k == 0 ? slice.x : slice.y) / step_;
      const double off = position - std::round(position);
      first[k] = static_cast<std::uint64_t>(std::llround(position) - 1);
      weights[k] = {(0.5 - off) * (0.5 - off) / 2, 0.75 - off * off, (0.5 + off) * (0.5 + off) / 2};
    }
    std::uint64_t last_key = UINT64_MAX;
    decltype(find(0)) block = nullptr;
    for (std::size_t i = 0; i < 9; ++i) {
      const std::uint64_t column = first[0] + i / 3;
      const std::uint64_t row = first[1] + i % 3;
      const std::uint64_t key =
          std::uint64_t{slice.level} << 40U | (column >> 4U & 0xFFFFFU) << 20U | (row >> 4U & 0xFFFFFU);
      if (key != last_key) block = find(last_key = key);
      visit((*block)[16 * (column & 15U) + (row & 15U)], weights[0][i / 3] * weights[1][i % 3]);
    }
  }

  double step_;
  std::unordered_map<std::uint64_t, std::array<Sums, 256>> blocks_;
};

ElementFill fill_of(const ElementContent& content, const FillGrid& narrow, const FillGrid& wide) {
  constexpr double kDeepestNotch = 0.85;
  ElementFill result;
  if (content.slices.empty()) return result;
  const float widest = std::ranges::max(content.slices, {}, &Slice::area).area;
  double volume = 0;
  for (const Slice& slice : content.slices) {
    double fill = narrow.fill_at(slice);
    if (fill > kDeepestNotch && fill < 1) fill = std::max(fill, wide.fill_at(slice));
    volume += double{slice.area} * slice.thickness;
    result.mean += std::min(fill, 1.0) * slice.area * slice.thickness;
    if (slice.is_layer && 3 * slice.area >= widest)
      result.emptiest_layer = std::min(result.emptiest_layer, fill);
  }
  result.mean /= volume;
  return result;
}

}  // namespace

std::vector<ElementFill> averaged_fill(std::span<const ElementContent> contents, double bead_width) {
  std::array grids{FillGrid(bead_width), FillGrid(4 * bead_width)};
  parallel_for(grids.size(), [&](std::size_t k) {
    for (const ElementContent& content : contents) {
      for (const Slice& slice : content.slices) grids.at(k).add(slice);
    }
  });
  std::vector<ElementFill> fills(contents.size());
  parallel_chunks(contents.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) fills[i] = fill_of(contents[i], grids[0], grids[1]);
  });
  return fills;
}

}  // namespace beadwise
