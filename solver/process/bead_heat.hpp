#pragma once

#include "materials/polymer.hpp"

/// The cooling of a deposited bead, and the healing of its welds. Temperatures are in K.
namespace beadwise {

/// A bead of rectangular section, and its surroundings.
struct Bead {
  double height;
  double width;
  double speed;        ///< The speed of the print head.
  double temperature;  ///< The melt's temperature as it leaves the nozzle.
  double ambient_temperature;
  double heat_transfer;  ///< The coefficient of heat transfer to the surroundings, in W/(m^2 K).
};

/// The rate, in 1/s, at which a bead's temperature decays exponentially toward the ambient one. It is M v in
/// the lumped-capacity model of Sun et al. (2008).
double cooling_rate(const Polymer& polymer, const Bead& bead);

/// The equivalent isothermal weld time: the integral of dt / aT over the cooling, with aT the flow curve's
/// shift factor. A weld held for that long at the curve's reference temperature would heal equally.
///
/// The weld is at the mean temperature of the bead and of its neighbour, which was laid `delay` earlier.
/// Healing stops at the glass transition, or after three time constants of cooling if that is sooner.
double weld_time(const Polymer& polymer, const Bead& bead, double delay);

}  // namespace beadwise
