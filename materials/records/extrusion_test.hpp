#pragma once

#include "core/number.hpp"

namespace beadwise {

/// Filament pushed through a hot end into the air. What was not measured is missing.
struct ExtrusionPoint {
  double temperature = kMissing;
  double nozzle = kMissing;
  double feed = kMissing;
  double force = kMissing;
  double commanded_feed = kMissing;
  double commanded_flow = kMissing;  ///< Of solid filament.
  double mass = kMissing;            ///< Extruded from the same commanded length at every point.
};

struct RheometerPoint {
  double temperature, rate, viscosity;
};

}  // namespace beadwise
