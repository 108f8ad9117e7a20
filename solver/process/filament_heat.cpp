#include "solver/process/filament_heat.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace beadwise {
namespace {

/// The first zeros of the Bessel function J0, and J1 at each.
constexpr std::array kZeros{2.404825557695773, 5.520078110286311, 8.653727912911012, 11.79153443901428};
constexpr std::array kBesselAtZeros{0.5191474972894669, -0.3402648065583682, 0.2714522999283819,
                                    -0.2324598313647248};
/// Below this Fourier number four terms of the series do not suffice. The core has then not begun to warm,
/// and the mean follows its short-time expansion.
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

}  // namespace beadwise
