#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "io/node.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {

/// The settings that the coupons cover: a bounding box for each tested raster angle, and one for upright
/// coupons. A setting within a box counts as covered, even if no coupon has that combination of values.
class CalibratedRange {
 public:
  static constexpr std::size_t kAxisCount = 9;

  CalibratedRange() = default;
  explicit CalibratedRange(const Node& list);

  /// Widens the range to cover one coupon.
  void add(const Operation& operation);

  /// Whether coupons of the setting's material, layup and pattern were pulled within 10° of its load
  /// direction.
  [[nodiscard]] bool covers_direction(const Setting& setting) const;

  /// The range of one axis over all coupons. `name` must be that of an axis, such as "nozzle" or
  /// "filled_share".
  [[nodiscard]] Range tested(std::string_view name) const;
  /// How far the operation lies outside, on its farthest axis: 0 within the range, and about 1 for a factor
  /// of e in a setting, for 40 K, or for a radian of raster angle.
  [[nodiscard]] double distance(const Operation& operation) const;
  /// A phrase for each axis on which the operation lies outside, with the tested range.
  [[nodiscard]] std::vector<std::string> reasons(const Operation& operation) const;

  [[nodiscard]] Node to_node() const;

 private:
  struct Box {
    double angle;
    std::array<Range, kAxisCount> axes;
    std::set<std::string> kinds;  ///< The materials, and their layups and patterns, tested in this direction.
  };
  /// By how much more than 10° the setting's direction differs from the nearest one in which all these kinds
  /// were tested. Kinds that were never tested are ignored.
  [[nodiscard]] double direction_gap(const Setting& setting, std::vector<std::string> kinds) const;
  /// The union of the boxes near this angle, or of all if none is.
  [[nodiscard]] std::array<Range, kAxisCount> ranges_near(double angle) const;

  std::vector<Box> boxes_;
  std::set<std::string> kinds_;  ///< The kinds of all boxes together.
};

}  // namespace beadwise
