#include "solver/process/bead_heat.hpp"

#include <algorithm>

#include "core/numeric/quadrature.hpp"

namespace beadwise {

double cooling_rate(const Polymer& polymer, const Bead& bead) {
  const double heat_capacity = polymer.density * polymer.specific_heat;
  const double perimeter_over_area = 2 * (bead.width + bead.height) / (bead.width * bead.height);
  const double a = polymer.conductivity / (heat_capacity * bead.speed);
  const double b = bead.heat_transfer * perimeter_over_area / (heat_capacity * bead.speed);
  return bead.speed * 2 * b / (1 + std::sqrt(1 + 4 * a * b));
}

double weld_time(const Polymer& polymer, const Bead& bead, double delay) {
  const double rate = cooling_rate(polymer, bead);
  // `start` and `end` are the weld's temperatures above ambient when healing starts and ends.
  const double start = (bead.temperature - bead.ambient_temperature) * (1 + std::exp(-rate * delay)) / 2;
  // In air above the glass transition the weld would heal for ever, so healing ends after a chosen number of
  // time constants of cooling. By then 5% of the excess temperature is left.
  constexpr double kMostTimeConstants = 3.0;
  const double end =
      std::max(polymer.glass_transition - bead.ambient_temperature, start * std::exp(-kMostTimeConstants));
  if (start <= end || start <= 0) return 0;
  // Most healing happens early, so the variable of integration is the square root of time.
  const auto healing = [&](double root) {
    return 2 * root / polymer.viscosity.shift(bead.ambient_temperature + start * std::exp(-root * root));
  };
  return integrate<10>(0, std::sqrt(std::log(start / end)), healing) / rate;
}

}  // namespace beadwise
