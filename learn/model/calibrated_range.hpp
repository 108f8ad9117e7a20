#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "io/node.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {

/// The settings that the coupons cover, for each raster angle that was tested and for upright coupons.
class CalibratedRange {
 public:
  static constexpr std::size_t kAxisCount = 9;

  CalibratedRange() = default;
  explicit CalibratedRange(const Node& list);

  void add(const Operation& operation);

  /// Whether coupons of its material, layup and pattern were pulled within 10° of its direction.
  [[nodiscard]] bool covers_direction(const Setting& setting) const;

  /// Of a setting such as "nozzle", over all coupons.
  [[nodiscard]] Range tested(std::string_view name) const;
  /// How far the setting lies outside: 0 within, and 1 for a factor of e or for 40 K.
  [[nodiscard]] double distance(const Operation& operation) const;
  /// What lies outside, in words.
  [[nodiscard]] std::vector<std::string> reasons(const Operation& operation) const;

  [[nodiscard]] Node to_node() const;

 private:
  struct Box {
    double angle;
    std::array<Range, kAxisCount> axes;
    std::set<std::string> kinds;  ///< Of the coupons, by their labels.
  };
  /// The angle to the nearest direction in which coupons of these kinds were pulled, beyond 10°.
  [[nodiscard]] double direction_gap(const Setting& setting, std::vector<std::string> kinds) const;
  /// The union of the boxes near this angle, or of all if none is.
  [[nodiscard]] std::array<Range, kAxisCount> ranges_near(double angle) const;

  std::vector<Box> boxes_;
  std::set<std::string> kinds_;
};

}  // namespace beadwise
