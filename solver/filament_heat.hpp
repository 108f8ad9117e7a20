#pragma once

#include <array>
#include <cmath>
#include <numbers>

/// How far filament in a hot barrel still is from the wall's temperature, from 1 at the inlet to 0, by Graetz's
/// plug flow. `fourier` is pi a L / Q. `T` is double, or a dual number during calibration.
namespace beadwise {
namespace graetz {

/// The first zeros of the Bessel function J0, and J1 at each.
inline constexpr std::array kZeros{2.404825557695773, 5.520078110286311, 8.653727912911012, 11.79153443901428};
inline constexpr std::array kBesselAtZeros{0.5191474972894669, -0.3402648065583682, 0.2714522999283819, -0.2324598313647248};
/// Below this the four terms do not suffice, and the core has not begun to warm.
inline constexpr double kShortest = 0.03;

}  // namespace graetz

template <class T>
T core_temperature_lag(const T& fourier) {
  using std::exp, graetz::kZeros;
  if (fourier < graetz::kShortest) return T(1);
  T lag(0);
  for (std::size_t i = 0; i < kZeros.size(); ++i) {
    lag += exp(-kZeros[i] * kZeros[i] * fourier) * (2 / (kZeros[i] * graetz::kBesselAtZeros[i]));
  }
  return lag;
}

template <class T>
T mean_temperature_lag(const T& fourier) {
  using std::exp, std::sqrt;
  if (fourier < graetz::kShortest) return 1.0 - 4.0 * sqrt(fourier / std::numbers::pi) + fourier;
  T lag(0);
  for (const double zero : graetz::kZeros) lag += exp(-zero * zero * fourier) * (4 / (zero * zero));
  return lag;
}

}  // namespace beadwise
