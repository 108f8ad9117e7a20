#pragma once

#include "core/number.hpp"

namespace beadwise {

/// One steady point of a test that extrudes into the air. A value that was not measured is missing.
struct ExtrusionPoint {
  double temperature = kMissing;
  double nozzle = kMissing;  ///< Bore diameter.
  double feed = kMissing;    ///< The measured filament speed.
  double force = kMissing;
  double commanded_feed = kMissing;
  double commanded_flow = kMissing;  ///< The commanded volume of solid filament per second.
  double mass = kMissing;            ///< The mass extruded; every point has the same commanded length.
};

/// One point of a flow curve. `rate` is the shear rate, or an angular frequency in rad/s.
struct RheometerPoint {
  double temperature, rate, viscosity;
};

}  // namespace beadwise
