#pragma once

#include <span>
#include <vector>

#include "materials/polymer.hpp"
#include "materials/setting.hpp"
#include "solver/process/constant.hpp"
#include "solver/process/printer.hpp"
#include "solver/process/response.hpp"

namespace beadwise {

/// The state of the process at one setting, as far as the stages so far have worked it out.
struct Operation {
  const Polymer* polymer;
  const Polymer*
      reference;  ///< The one that the constants describe. Others differ from it by their properties.
  const Printer* printer;
  Setting setting;  ///< With its temperature filled in.
  double commanded_feed;
  double pass_length;
  double demand_force;    ///< What the commanded feed would need, were the drive strong enough.
  double pace;            ///< Mean over commanded speed of the head, which slows at each turn.
  double expected_ratio;  ///< The speed ratio by the model.
  double speed_ratio;     ///< As measured, or else as expected.
  double feed;            ///< Filament speed while a pass is under way. It stops with the head at each turn.
  double weld_time;
  double voids;  ///< Their share of the volume.

  /// pi a L / Q of the melt zone at this filament speed.
  [[nodiscard]] double fourier(double filament_speed) const {
    return std::numbers::pi * polymer->diffusivity() * printer->melt_zone_length /
           (printer->filament_area() * filament_speed);
  }
};

/// The physics of one response. A stage has no state: its constants are passed in.
struct Stage {
  std::vector<Constant> (*constants)(const Polymer& polymer);
  Link (*link)(const Polymer& polymer);
  /// The response, and its derivative by each constant unless `gradient` is empty.
  double (*evaluate)(std::span<const double> constants, const Operation& operation,
                     std::span<double> gradient);
  /// The expected error of the calibrated physics for one print setting, on the link's scale.
  double scatter;
};

inline constexpr std::size_t kMostStageConstants = 16;

extern const Stage kForceStage;
extern const Stage kSpeedRatioStage;
extern const Stage kStrengthStage;
extern const Stage kModulusStage;

/// What is left of a solid coupon's strength or stiffness: its shell, and a core that goes with a power of
/// the infill.
template <class T>
T sparse_share(const Setting& setting, const T& shell) {
  return shell + (1.0 - shell) * std::pow(setting.fill(), 1.5);
}

/// By-products of a stage that later stages use.
double resistance_of(std::span<const double> force_constants, const Operation& operation);
double pace_of(std::span<const double> speed_ratio_constants, const Operation& operation);
double voids_of(std::span<const double> strength_constants, const Operation& operation);

}  // namespace beadwise
