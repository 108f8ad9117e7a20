#pragma once

// A uniform grid suits beads better than a tree of boxes, as a long diagonal bead has a large box. With
// 100,000 beads and cuts of 1 mm, indexing, searching and clipping take twice the CPU time with
// Boost.Geometry's R-tree (1.74) where the raster lines are whole, even if they are split into pieces of the
// best length for it. Only where all beads are short is the R-tree quicker, by a tenth.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "part/mapping/polygon.hpp"
#include "part/toolpath/toolpath.hpp"

namespace beadwise {

/// The ranges of x, y and z.
using Box = std::array<Range, 3>;
inline constexpr Box kEmptyBox{{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}}};
/// Grows the box until it holds the point.
void extend(Box& box, const Vector3& point);

/// A spatial index of the part's beads, in the bed's coordinates. Skirts, supports and purges are left out.
///
/// The top and the bottom of each bead are levels, which divide the print into horizontal slabs. A slab is a
/// layer, unless layers of different heights overlap. Each slab has a uniform grid of the beads in it.
class PathIndex {
 public:
  /// A bead seen from above, as a rectangle. That of an outer wall is widened to the bead's rounded sides.
  struct Strip {
    float x0, y0, x1, y1, width, layer_time;
    std::uint32_t bead_class;
    std::uint8_t direction;  ///< Anticlockwise from the bed's x, in steps of `kDirectionStep`.
    bool infill;             ///< Whether it may be sparse infill: the slicer marks it so, or marks nothing.
  };
  /// Directions are rounded to a chosen step, so that elements share layups. `kDirections` steps are 180°.
  static constexpr double kDirectionStep = 3 * kDegree;
  static constexpr int kDirections = 60;

  /// `usable` has a flag for each bead class; beads without it get no strip, and so count as voids.
  /// `query_size` is the typical size of the polygons that will be looked up. It affects only the speed.
  PathIndex(const Toolpath& path, const std::vector<bool>& usable, double query_size);

  /// The box around the centre lines of the part's beads, usable or not, from their bottoms to their tops.
  [[nodiscard]] const Box& box() const { return box_; }
  /// The volume of all strips.
  [[nodiscard]] double volume() const { return volume_; }
  /// Heights above the bed, ascending. Slab i lies between levels i and i + 1.
  [[nodiscard]] const std::vector<double>& levels() const { return levels_; }

  [[nodiscard]] const Strip& strip(std::uint32_t index) const { return strips_[index]; }
  /// Sets `found` to the indices of the slab's strips that may touch the polygon, ascending and each once.
  void find(std::size_t slab, const Polygon& polygon, std::vector<std::uint32_t>& found) const;

 private:
  struct Slab {
    Polygon::Point corner{};
    double cell_size = 1;
    std::array<long, 2> cell_counts{};
    /// Row by row, cell i holds the strips from `entries[starts[i]]` to just before `entries[starts[i + 1]]`.
    std::vector<std::uint32_t> starts, entries;

    /// The column (axis 0) or row (axis 1) nearest to a position.
    [[nodiscard]] long cell_at(double position, std::size_t axis) const;
  };
  void build_grid(Slab& slab, std::span<const std::uint32_t> members, double query_size) const;

  std::vector<Strip> strips_;
  std::vector<double> levels_;
  std::vector<Slab> slabs_;
  Box box_ = kEmptyBox;
  double volume_ = 0;
};

}  // namespace beadwise
