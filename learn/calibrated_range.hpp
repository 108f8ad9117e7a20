#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/node.hpp"
#include "solver/stage.hpp"

namespace beadwise {

/// The settings that the coupons cover, for each raster angle that was tested and for upright coupons.
class CalibratedRange {
 public:
  static constexpr std::size_t kAxisCount = 9;

  CalibratedRange() = default;
  explicit CalibratedRange(const Node& list);

  void add(const Operation& operation);

  /// Whether coupons were tested within 10° of this angle.
  [[nodiscard]] bool covers_angle(double angle) const;
  [[nodiscard]] bool covers_upright() const;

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
  };
  /// The union of the boxes near this angle, or of all if none is. Its angle is the nearest one.
  [[nodiscard]] Box box_near(double angle) const;

  std::vector<Box> boxes_;
};

}  // namespace beadwise
