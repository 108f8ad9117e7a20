#pragma once

#include "materials/polymer.hpp"

/// Cooling and healing of the bead. All functions are SI.
namespace beadwise {

struct Bead {
  double height;
  double width;
  double speed;
  double temperature;  ///< As it leaves the nozzle.
  double ambient_temperature;
  double heat_transfer;
};

/// The rate at which a bead's excess temperature decays, M v of Sun et al. (2008), in 1/s.
double cooling_rate(const Polymer& polymer, const Bead& bead);

/// The time at the flow curve's reference temperature that heals a weld as much as this bead's does:
/// the integral of dt / aT. The weld is at the mean temperature of the bead and of its neighbour, laid
/// `delay` earlier, and stops healing at the glass transition.
double weld_time(const Polymer& polymer, const Bead& bead, double delay);

}  // namespace beadwise
