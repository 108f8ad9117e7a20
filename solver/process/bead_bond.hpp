#pragma once

#include <cmath>
#include <numbers>

/// Voids, bonds and off-axis properties of a raster of parallel beads; see "Strength and stiffness" in
/// docs/theory.md. `T` is double, or a dual number during calibration.
namespace beadwise {

/// max(x, 0), rounded over about `width` so that it has a derivative everywhere.
template <class T>
T soft_positive(const T& x, const T& width) {
  using std::sqrt;
  return 0.5 * (x + sqrt(x * x + width * width));
}

/// The void fraction of a raster whose beads have, on average, `fill` times the volume allotted to them
/// (width by height by length). The local fill varies by `scatter`. Overfilled places cannot make up for
/// underfilled ones, so some voids remain at any fill.
template <class T>
T void_fraction(const T& fill, const T& scatter) {
  return soft_positive(1.0 - fill, scatter) / soft_positive(T(1), scatter);
}

/// The share of a bead's height over which it touches its neighbour. Corners of radius r leave a void area of
/// (4 - pi) r^2 per bead and take 2r from the contact. For void fraction p, width w and height h that gives
///   1 - c sqrt(p w / (h (1 - pi/4))),
/// where the `corner_factor` c is 1 for circular corners. The result levels off smoothly at 0.
template <class T>
T contact_fraction(const T& voids, const T& width_over_height, const T& corner_factor) {
  using std::sqrt;
  // A chosen width for that levelling. A wider one is smoother to fit, but departs more from the formula.
  constexpr double kSmoothingWidth = 0.2;
  const T lost = corner_factor * sqrt(voids * (width_over_height / (1 - std::numbers::pi / 4)));
  return soft_positive(1.0 - lost, T(kSmoothingWidth)) / soft_positive(1.0, kSmoothingWidth);
}

/// The strength of a weld over that of the bulk polymer, by reptation: (weld time / reptation time)^(1/4),
/// levelling off at 1. Both times are at the flow curve's reference temperature.
template <class T>
T healed_fraction(double weld_time, const T& reptation_time) {
  using std::sqrt;
  // A chosen offset that keeps the derivative finite at zero weld time, where it leaves a strength of 10%.
  constexpr double kReptationsAtFirstTouch = 1e-4;
  const T reptations = weld_time / reptation_time + kReptationsAtFirstTouch;
  return sqrt(sqrt(reptations / (1.0 + reptations)));
}

/// Tensile strength at an angle to the beads, by Hill's criterion, from the strengths along the beads,
/// transverse to them and in shear. `sine_squared` is the squared sine of the angle.
template <class T>
T off_axis_strength(const T& along, const T& transverse, const T& shear, double sine_squared) {
  using std::sqrt;
  const double cosine_squared = 1 - sine_squared;
  return 1.0 / sqrt(cosine_squared * (cosine_squared - sine_squared) / (along * along) +
                    sine_squared * sine_squared / (transverse * transverse) +
                    cosine_squared * sine_squared / (shear * shear));
}

/// Young's modulus at an angle to the beads, from the rotated compliance of E1 (`along`), E2 (`transverse`)
/// and G12 (`shear`). `sine_squared` is the squared sine of the angle.
template <class T>
T off_axis_modulus(const T& along, const T& transverse, const T& shear, const T& nu12, double sine_squared) {
  const double cosine_squared = 1 - sine_squared;
  return 1.0 / (cosine_squared * cosine_squared / along + sine_squared * sine_squared / transverse +
                cosine_squared * sine_squared * (1.0 / shear - 2.0 * nu12 / along));
}

}  // namespace beadwise
