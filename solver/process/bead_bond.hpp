#pragma once

#include <cmath>
#include <numbers>

/// The structure of a raster of beads. `T` is double, or a dual number during calibration.
namespace beadwise {

/// max(x, 0), rounded over about `width` so that it has a derivative everywhere.
template <class T>
T soft_positive(const T& x, const T& width) {
  using std::sqrt;
  return 0.5 * (x + sqrt(x * x + width * width));
}

/// The void fraction when the beads hold `fill` times the volume of their cells, give or take `scatter`.
/// Full cells cannot make up for starved ones, so some voids remain at any fill.
template <class T>
T void_fraction(const T& fill, const T& scatter) {
  return soft_positive(1.0 - fill, scatter) / soft_positive(T(1), scatter);
}

/// The share of a bead's side that touches its neighbour. Corners of radius r leave voids of (4 - pi) r^2 per
/// bead and take 2r from the height, which gives 1 - c sqrt(p w / (h (1 - pi/4))) with c = 1.
template <class T>
T contact_fraction(const T& voids, const T& width_over_height, const T& corner_factor) {
  using std::sqrt;
  constexpr double kRounding = 0.2;
  const T lost = corner_factor * sqrt(voids * (width_over_height / (1 - std::numbers::pi / 4)));
  return soft_positive(1.0 - lost, T(kRounding)) / soft_positive(1.0, kRounding);
}

/// The strength of a weld over that of the bulk: (t / reptation time)^(1/4), levelling off at 1.
template <class T>
T healed_fraction(double weld_time, const T& reptation_time) {
  using std::sqrt;
  constexpr double kAtFirstTouch = 1e-4;
  const T reptations = weld_time / reptation_time + kAtFirstTouch;
  return sqrt(sqrt(reptations / (1.0 + reptations)));
}

/// Tensile strength at an angle to the beads by Hill's criterion. `across` is the squared sine of the angle.
template <class T>
T off_axis_strength(const T& along, const T& transverse, const T& shear, double across) {
  using std::sqrt;
  const double aligned = 1 - across;
  return 1.0 / sqrt(aligned * (aligned - across) / (along * along) +
                    across * across / (transverse * transverse) + aligned * across / (shear * shear));
}

/// Young's modulus at an angle to the beads.
template <class T>
T off_axis_modulus(const T& along, const T& transverse, const T& shear, const T& nu12, double across) {
  const double aligned = 1 - across;
  return 1.0 / (aligned * aligned / along + across * across / transverse +
                aligned * across * (1.0 / shear - 2.0 * nu12 / along));
}

}  // namespace beadwise
