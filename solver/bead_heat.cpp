#include "solver/bead_heat.hpp"

#include <algorithm>
#include <array>

#include "solver/quadrature.hpp"

namespace beadwise {
namespace {

/// The first zeros of the Bessel function J0, and J1 at each.
constexpr std::array kZeros{2.404825557695773, 5.520078110286311, 8.653727912911012, 11.79153443901428};
constexpr std::array kBesselAtZeros{0.5191474972894669, -0.3402648065583682, 0.2714522999283819,
                                    -0.2324598313647248};
/// Below this the four terms do not suffice, and the core has not begun to warm.
constexpr double kShortestFourier = 0.03;

}  // namespace

double core_temperature_lag(double fourier) {
  if (fourier < kShortestFourier) return 1;
  double lag = 0;
  for (std::size_t i = 0; i < kZeros.size(); ++i) {
    lag += 2 * std::exp(-kZeros.at(i) * kZeros.at(i) * fourier) / (kZeros.at(i) * kBesselAtZeros.at(i));
  }
  return lag;
}

double mean_temperature_lag(double fourier) {
  if (fourier < kShortestFourier) return 1 - 4 * std::sqrt(fourier / std::numbers::pi) + fourier;
  double lag = 0;
  for (const double zero : kZeros) lag += 4 * std::exp(-zero * zero * fourier) / (zero * zero);
  return lag;
}

double cooling_rate(const Polymer& polymer, const Bead& bead) {
  const double heat_capacity = polymer.density * polymer.specific_heat;
  const double perimeter_over_area = 2 * (bead.width + bead.height) / (bead.width * bead.height);
  const double a = polymer.conductivity / (heat_capacity * bead.speed);
  const double b = bead.heat_transfer * perimeter_over_area / (heat_capacity * bead.speed);
  return bead.speed * 2 * b / (1 + std::sqrt(1 + 4 * a * b));
}

double weld_time(const Polymer& polymer, const Bead& bead, double delay) {
  const double rate = cooling_rate(polymer, bead);
  const double start = (bead.temperature - bead.ambient_temperature) * (1 + std::exp(-rate * delay)) / 2;
  // In air above the glass transition the weld would heal for ever; three time constants stand for that.
  const double end = std::max(polymer.glass_transition - bead.ambient_temperature, start * std::exp(-3.0));
  if (start <= end || start <= 0) return 0;
  // Most healing happens at first, so the points are spaced by the square root of time.
  const auto healing = [&](double root) {
    return 2 * root / polymer.viscosity.shift(bead.ambient_temperature + start * std::exp(-root * root));
  };
  return integrate<10>(0, std::sqrt(std::log(start / end)), healing) / rate;
}

}  // namespace beadwise
