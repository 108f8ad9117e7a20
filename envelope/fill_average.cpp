#include "envelope/fill_average.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// Sums of filled and whole volume on a grid, which is stored in blocks of 8 x 8 x 8 where there are
/// elements.
class FillGrid {
 public:
  explicit FillGrid(const Vector3& spacing) : spacing_(spacing) {}

  void add(const ElementContent& content) {
    for_each_point(
        content.centre, [&](std::uint64_t key) { return &blocks_[key]; },
        [&](Sums& sums, double weight) {
          sums = {sums[0] + static_cast<float>(weight * content.filled),
                  sums[1] + static_cast<float>(weight * content.volume)};
        });
  }

  /// At the centre of an element that was added.
  [[nodiscard]] double fill_at(const Vector3& centre) const {
    std::array<double, 2> near{};
    for_each_point(
        centre, [&](std::uint64_t key) { return &blocks_.at(key); },
        [&](const Sums& sums, double weight) {
          near = {near[0] + weight * sums[0], near[1] + weight * sums[1]};
        });
    return near[0] / near[1];
  }

 private:
  using Sums = std::array<float, 2>;

  /// The 27 nearest points, weighted by the quadratic B-spline, which hardly depends on where the grid lies.
  template <class Find, class Visit>
  void for_each_point(const Vector3& centre, const Find& find, const Visit& visit) const {
    std::array<std::uint64_t, 3> first{};
    std::array<Vector3, 3> weights{};
    for (std::size_t k = 0; k < 3; ++k) {
      const double nearest = std::round(centre[k] / spacing_[k]);
      const double off = centre[k] / spacing_[k] - nearest;
      first[k] = static_cast<std::uint64_t>(static_cast<std::int64_t>(nearest) - 1);
      weights[k] = {(0.5 - off) * (0.5 - off) / 2, 0.75 - off * off, (0.5 + off) * (0.5 + off) / 2};
    }
    std::uint64_t last_key = UINT64_MAX;
    decltype(find(0)) block = nullptr;
    for (std::size_t i = 0; i < 27; ++i) {
      const std::array step{i / 9, i / 3 % 3, i % 3};
      std::uint64_t key = 0;
      std::size_t within = 0;
      for (std::size_t k = 0; k < 3; ++k) {
        key = key << 21U | ((first[k] + step[k]) >> 3U & 0x1FFFFFU);
        within = 8 * within + ((first[k] + step[k]) & 7U);
      }
      if (key != last_key) block = find(last_key = key);
      visit((*block)[within], weights[0][step[0]] * weights[1][step[1]] * weights[2][step[2]]);
    }
  }

  Vector3 spacing_;
  std::unordered_map<std::uint64_t, std::array<Sums, 512>> blocks_;
};

std::vector<double> average_over(std::span<const ElementContent> contents, double deviation,
                                 double layer_height) {
  const double step = std::numbers::sqrt2 * deviation;
  const auto is_small = [&](const ElementContent& content) {
    return content.volume < 8 * step * step * step;
  };
  FillGrid grid({step, step, layer_height / 2});
  for (const ElementContent& content : contents) {
    if (is_small(content)) grid.add(content);
  }
  std::vector<double> fills(contents.size());
  for (std::size_t i = 0; i < contents.size(); ++i) {
    const double fill =
        is_small(contents[i]) ? grid.fill_at(contents[i].centre) : contents[i].filled / contents[i].volume;
    fills[i] = std::min(std::fmax(fill, 0), 1.0);
  }
  return fills;
}

}  // namespace

std::vector<double> averaged_fill(std::span<const ElementContent> contents, double bead_width,
                                  double layer_height) {
  constexpr double kDeepestNotch = 0.85;
  std::array<std::vector<double>, 2> fills;
  parallel_for(2, [&](std::size_t wide) {
    fills.at(wide) = average_over(contents, (wide == 1 ? 4 : 1) * bead_width, layer_height);
  });
  for (std::size_t i = 0; i < contents.size(); ++i) {
    if (fills[0][i] > kDeepestNotch) fills[0][i] = std::max(fills[0][i], fills[1][i]);
  }
  return fills[0];
}

}  // namespace beadwise
