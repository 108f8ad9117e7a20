#pragma once

#include <span>
#include <vector>

#include "materials/polymer.hpp"
#include "materials/setting.hpp"
#include "solver/process/constant.hpp"
#include "solver/process/printer.hpp"
#include "solver/process/response.hpp"

namespace beadwise {

/// The state of the process at one setting. `ProcessModel::operate` fills it in stage by stage, so a stage
/// may read only what the earlier ones have worked out. The pointers refer into that model.
struct Operation {
  const Polymer* polymer;  ///< The polymer that is printed.
  /// The polymer that the constants describe. For another one, they are scaled by the ratio of the
  /// properties.
  const Polymer* reference;
  const Printer* printer;
  Setting setting;             ///< Its temperature is always known.
  double commanded_feed;       ///< The filament speed that would lay the commanded bead.
  double pass_length;          ///< The length of a straight pass of the head between two turns.
  double required_force;       ///< The force that the commanded feed would need if the drive never stalled.
  double mean_speed_fraction;  ///< The head's mean speed over its commanded speed: below 1, as it slows at
                               ///< each turn.
  double expected_ratio;       ///< The speed ratio that the model predicts.
  /// The measured speed ratio if the setting has one, and otherwise `expected_ratio`.
  double speed_ratio;
  /// The filament speed during a pass. It exceeds the mean, as the filament stops with the head at each turn.
  double feed;
  double weld_time;  ///< The equivalent isothermal weld time; see `beadwise::weld_time`.
  double voids;      ///< The void fraction, by volume.

  /// The Fourier number pi a L / Q of the melt zone at this filament speed; see filament_heat.hpp.
  [[nodiscard]] double fourier(double filament_speed) const {
    return std::numbers::pi * polymer->diffusivity() * printer->melt_zone_length /
           (printer->filament_area() * filament_speed);
  }
};

/// The physics of one response. A stage has no state: its constants are passed in.
struct Stage {
  /// Declares the stage's constants. Their priors are the polymer's properties or chosen estimates, and a
  /// polymer file can replace them.
  std::vector<Constant> (*constants)(const Polymer& polymer);
  Link (*link)(const Polymer& polymer);
  /// Returns the response. Unless `gradient` is empty, it receives the derivative with respect to each
  /// constant.
  double (*evaluate)(std::span<const double> constants, const Operation& operation,
                     std::span<double> gradient);
  /// The prior standard deviation of the calibrated physics' error at one setting, on the link's scale. It is
  /// a chosen starting value, which calibration re-estimates.
  double scatter;
};

/// No stage may have more constants than this, which is the size of the gradient buffer in calibration.
inline constexpr std::size_t kMostStageConstants = 16;

extern const Stage kForceStage;
extern const Stage kSpeedRatioStage;
extern const Stage kStrengthStage;
extern const Stage kModulusStage;

/// The strength or stiffness of a coupon with the setting's infill, over that of a solid one. The shell keeps
/// its share `shell`, and the share of the core follows a power of the infill.
template <class T>
T sparse_share(const Setting& setting, const T& shell) {
  // An assumed exponent, which is not calibrated. At 1 the core would carry load in proportion to its mass.
  constexpr double kInfillExponent = 1.5;
  return shell + (1.0 - shell) * std::pow(setting.fill(), kInfillExponent);
}

/// Intermediate results that later stages need: the force without the drive's stall limit, the head's mean
/// over commanded speed, and the void fraction.
double resistance_of(std::span<const double> force_constants, const Operation& operation);
double mean_speed_fraction_of(std::span<const double> speed_ratio_constants, const Operation& operation);
double voids_of(std::span<const double> strength_constants, const Operation& operation);

}  // namespace beadwise
