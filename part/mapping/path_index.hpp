#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "part/mapping/polygon.hpp"
#include "part/toolpath/toolpath.hpp"

namespace beadwise {

using Box = std::array<Range, 3>;
inline constexpr Box kEmptyBox{{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}}};
void extend(Box& box, const Vector3& point);

/// Finds the part's beads near a place. The height is cut into slabs at each bead's top and bottom, and each
/// slab has a grid.
class PathIndex {
 public:
  /// A bead as it covers the plane.
  struct Strip {
    float x0, y0, x1, y1, width, layer_time;
    std::uint32_t bead_class;
    std::uint8_t direction;  ///< In steps of `kDirectionStep`.
    bool infill;
  };
  static constexpr double kDirectionStep = 3 * kDegree;
  static constexpr int kDirections = 60;

  /// Leaves out the classes that are not `usable`. `cell` is the usual size of what will be looked up.
  PathIndex(const Toolpath& path, const std::vector<bool>& usable, double cell);

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] double volume() const { return volume_; }
  /// Slab i lies between levels i and i + 1.
  [[nodiscard]] const std::vector<double>& levels() const { return levels_; }

  [[nodiscard]] const Strip& strip(std::uint32_t index) const { return strips_[index]; }
  /// The strips of a slab that may touch the polygon, each once.
  void find(std::size_t slab, const Polygon& polygon, std::vector<std::uint32_t>& found) const;

 private:
  struct Slab {
    Polygon::Point corner{};
    double cell = 1;
    std::array<long, 2> cells{};
    std::vector<std::uint32_t> starts, entries;

    [[nodiscard]] long cell_at(double position, std::size_t axis) const;
  };
  void fill(Slab& slab, std::span<const std::uint32_t> members, double cell) const;

  std::vector<Strip> strips_;
  std::vector<double> levels_;
  std::vector<Slab> slabs_;
  Box box_ = kEmptyBox;
  double volume_ = 0;
};

}  // namespace beadwise
