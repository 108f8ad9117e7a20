#pragma once

#include <span>
#include <vector>

#include "learn/model/model.hpp"
#include "materials/records/extrusion.hpp"

namespace beadwise {

/// What the sensors of a sound print would show, by the model.
class Expectation {
 public:
  /// For a complete setting, at any raster angle. With `beads`, the filament's speed follows them.
  Expectation(const Model& model, const Setting& setting, std::span<const Extrusion> beads = {});

  /// The mean force at a filament speed, and the upper end of its 90% interval.
  [[nodiscard]] double force(double feed) const { return look_up(forces_, feed); }
  [[nodiscard]] double highest_force(double feed) const { return look_up(highest_, feed); }
  /// The lowest filament speed that is commanded for 8 s around where this length has been fed.
  [[nodiscard]] double feed(double fed) const;
  /// The lower end of the 90% interval of the measured speed over that.
  [[nodiscard]] double lowest_share() const { return lowest_share_; }
  [[nodiscard]] bool follows_path() const { return !stretches_.empty(); }

 private:
  [[nodiscard]] double look_up(const std::vector<double>& table, double feed) const;

  double feed_;
  double lowest_share_ = 1;
  std::vector<double> forces_, highest_;
  std::vector<std::array<double, 2>> stretches_;  ///< For each second: the length fed so far, and the speed.
};

}  // namespace beadwise
