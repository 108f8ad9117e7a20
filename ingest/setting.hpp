#pragma once

#include <string>

#include "core/units.hpp"

namespace beadwise {

/// How a coupon or part is printed. The last four may be missing.
struct Setting {
  double layer_height = kMissing;
  double nozzle = kMissing;  ///< Bore diameter.
  double speed = kMissing;   ///< Of the print head, as commanded.
  double angle = 0;          ///< Between the beads and the load, from 0 to a right angle.
  double bead_width = kMissing;
  double temperature = kMissing;  ///< Of the nozzle.
  double feed = kMissing;         ///< Filament speed, as measured.
  double speed_ratio = kMissing;  ///< Measured over commanded filament speed.

  [[nodiscard]] double width() const { return is_known(bead_width) ? bead_width : nozzle; }
  /// 0 along the beads, 1 across them.
  [[nodiscard]] double across() const { return std::sin(angle) * std::sin(angle); }
  [[nodiscard]] bool is_sensed() const { return is_known(feed) || is_known(speed_ratio); }
};

/// What no filament printer goes beyond.
inline constexpr Range kPossibleLayerHeight{0.005e-3, 5e-3};
inline constexpr Range kPossibleNozzle{0.05e-3, 10e-3};
inline constexpr Range kPossibleSpeed{0.1e-3, 1.5};
inline constexpr Range kPossibleTemperature{kZeroCelsius + 50, kZeroCelsius + 550};
inline constexpr Range kPossibleSpeedRatio{0.01, 3};

/// Any raster angle as its equal between 0 and a right angle.
double fold_angle(double angle);

/// Why no printer could lay this bead; empty if one could.
std::string why_unprintable(const Setting& setting);

/// "layer 0.2 mm, nozzle 0.4 mm, 40 mm/s", with the bead width and temperature if given.
std::string describe(const Setting& setting);

}  // namespace beadwise
