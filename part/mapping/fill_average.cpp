#include "part/mapping/fill_average.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// A fill between this and 1 may be the notches where a raster turns, and is also averaged over
/// `kNotchAverageWidths` bead widths. Both are chosen: a lower fill or a wider average hides real gaps, and
/// the opposite weakens a solid part for notches that its coupons had too.
constexpr double kLowestNotchFill = 0.85;
constexpr double kNotchAverageWidths = 4;
/// A layer can be an element's emptiest only if the element's largest section is at most this many times the
/// layer's. The ratio is chosen: a higher one lets the mere tip of an element decide its bond.
constexpr float kLargestSectionRatio = 3;

/// Smooths the fill within each slab. Slices spread their filled and their total volume over a square grid,
/// and read the ratio back with the same weights. The grid is stored in blocks of 16 x 16 points, and only
/// where there are elements.
class FillGrid {
 public:
  /// Spreading and reading back each add a variance of step² / 4, which gives this standard deviation in all.
  explicit FillGrid(double deviation) : step_(std::numbers::sqrt2 * deviation) {}

  void add(const Slice& slice) {
    for_each_point(
        slice, [&](std::uint64_t key) { return &blocks_[key]; },
        [&](Sums& sums, double weight) {
          const auto volume = static_cast<float>(weight * slice.area * slice.thickness);
          sums = {sums[0] + volume * slice.fill, sums[1] + volume};
        });
  }

  /// The smoothed fill of a slice, which must have been added.
  [[nodiscard]] double fill_at(const Slice& slice) const {
    // A slice of more than two steps square is already an average over about the kernel's width.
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
  using Sums = std::array<float, 2>;  ///< The filled volume and the total volume.

  /// Calls `visit(sums, weight)` for the nine grid points nearest to the slice; `find(key)` gives their
  /// block. The weights are the quadratic B-spline's, so the result hardly depends on where the grid lies.
  template <class Find, class Visit>
  void for_each_point(const Slice& slice, const Find& find, const Visit& visit) const {
    std::array<std::uint64_t, 2> first{};
    std::array<std::array<double, 3>, 2> weights{};
    for (std::size_t k = 0; k < 2; ++k) {
      const double position = (k == 0 ? slice.x : slice.y) / step_;
      const double offset = position - std::round(position);
      first[k] = static_cast<std::uint64_t>(std::llround(position) - 1);
      weights[k] = {(0.5 - offset) * (0.5 - offset) / 2, 0.75 - offset * offset,
                    (0.5 + offset) * (0.5 + offset) / 2};
    }
    std::uint64_t last_key = UINT64_MAX;
    decltype(find(0)) block = nullptr;
    for (std::size_t i = 0; i < 9; ++i) {
      const std::uint64_t column = first[0] + i / 3;
      const std::uint64_t row = first[1] + i % 3;
      // The key packs the level with 20 bits each of the block's column and row.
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
  ElementFill result;
  if (content.slices.empty()) return result;
  const float largest_section = std::ranges::max(content.slices, {}, &Slice::area).area;
  double volume = 0;
  for (const Slice& slice : content.slices) {
    double fill = narrow.fill_at(slice);
    if (fill > kLowestNotchFill && fill < 1) fill = std::max(fill, wide.fill_at(slice));
    volume += double{slice.area} * slice.thickness;
    result.mean += std::min(fill, 1.0) * slice.area * slice.thickness;
    if (slice.is_layer && kLargestSectionRatio * slice.area >= largest_section)
      result.emptiest_layer = std::min(result.emptiest_layer, fill);
  }
  result.mean /= volume;
  return result;
}

}  // namespace

std::vector<ElementFill> averaged_fill(std::span<const ElementContent> contents, double bead_width) {
  std::array grids{FillGrid(bead_width), FillGrid(kNotchAverageWidths * bead_width)};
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
