#pragma once

#include <array>
#include <span>
#include <vector>

#include "learn/model/model.hpp"
#include "materials/records/extrusion.hpp"

namespace beadwise {

/// The extrusion force and filament speed that the model expects of a print without faults.
/// `feed` is a speed of the filament, and `fed` the length of filament that has been fed since the start.
class Expectation {
 public:
  /// `setting` must be complete (see `Model::complete`); its raster angle is ignored. The commanded filament
  /// speed follows `beads`, which are in the order of printing. Without beads it is the setting's throughout.
  Expectation(const Model& model, const Setting& setting, std::span<const Extrusion> beads = {});

  /// The force by the calibrated physics, without the residual. It is meant for ratios between speeds.
  [[nodiscard]] double force(double feed) const { return look_up(forces_, feed); }
  /// The upper end of the force's 90% interval, at a raster angle of 0° or 90°, whichever gives more.
  [[nodiscard]] double highest_force(double feed) const { return look_up(highest_forces_, feed); }
  /// The commanded filament speed once this length has been fed. The place in a toolpath is uncertain, so
  /// this is the lowest speed over 8 s anywhere near it, and 0 if the toolpath may have ended.
  [[nodiscard]] double feed(double fed) const;
  /// The lower end of the 90% interval of the speed ratio: measured over commanded filament speed.
  [[nodiscard]] double lowest_speed_ratio() const { return lowest_speed_ratio_; }
  [[nodiscard]] bool follows_path() const { return !feed_schedule_.empty(); }

 private:
  /// Interpolates a table of forces in the logarithm of the filament speed. It is constant beyond its ends.
  [[nodiscard]] double look_up(const std::vector<double>& table, double feed) const;

  double feed_;  ///< The commanded filament speed of the setting.
  double lowest_speed_ratio_ = 1;
  std::vector<double> forces_, highest_forces_;
  /// For each second of the toolpath: the length fed before it, and the filament speed of the next 8 s.
  std::vector<std::array<double, 2>> feed_schedule_;
};

}  // namespace beadwise
