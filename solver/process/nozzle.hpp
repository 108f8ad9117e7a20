#pragma once

#include <cmath>
#include <numbers>

#include "core/numeric/quadrature.hpp"
#include "materials/viscosity.hpp"

/// The force on the filament that each part of a hot end requires, by lubrication theory; see "Extrusion
/// force" in docs/theory.md. A force is the pressure drop dp times the filament's area. `T` is double, or a
/// dual number during calibration.
///
/// The formulas are exact for a Newtonian or power-law melt. A Carreau or Cross melt is replaced in each
/// channel by the power law that is tangent to its flow curve at that channel's shear rate.
namespace beadwise {

/// The geometry of a nozzle, and the flow through it.
struct NozzleFlow {
  double feed;             ///< U: filament speed, above zero.
  double filament_radius;  ///< R0.
  double bore_radius;      ///< Ri, below R0.
  double cone_slope;       ///< alpha: the cone's angle from the plane normal to the axis.
  double expansion;        ///< Solid over melt density.

  [[nodiscard]] double filament_area() const { return std::numbers::pi * filament_radius * filament_radius; }
  /// Q: the volume rate of the melt.
  [[nodiscard]] double volume_rate() const { return expansion * filament_area() * feed; }
  /// The wall shear rate of a Newtonian melt in a tube: 4 Q / (pi R^3).
  [[nodiscard]] double apparent_rate(double radius) const {
    return 4 * volume_rate() / (std::numbers::pi * radius * radius * radius);
  }
};

/// The wall shear stress tau in a tube, with Rabinowitsch's correction (3n + 1) / 4n of the shear rate.
template <class T>
T tube_wall_stress(const Melt<T>& melt, double apparent_rate) {
  const T n = melt.local_index(T(apparent_rate));
  return melt.stress(apparent_rate * (3.0 * n + 1.0) / (4.0 * n));
}

/// The force to push melt through a filled tube, such as the land or the barrel: dp = 2 L tau / R.
template <class T>
T tube_force(const Melt<T>& melt, const NozzleFlow& flow, double radius, double length) {
  return tube_wall_stress(melt, flow.apparent_rate(radius)) * (flow.filament_area() * 2 * length / radius);
}

/// The force to push melt through the filled cone, taken as a stack of tubes after Bellini et al. (2004). For
/// a power law, dp = 2 tau(Ri) (1 - (Ri/R0)^3n) tan(alpha) / 3n.
template <class T>
T cone_force(const Melt<T>& melt, const NozzleFlow& flow) {
  const auto ring = [&](double log_radius) {
    return tube_wall_stress(melt, flow.apparent_rate(std::exp(log_radius)));
  };
  return integrate<4>(std::log(flow.bore_radius), std::log(flow.filament_radius), ring) *
         (2 * flow.filament_area() * std::tan(flow.cone_slope));
}

/// The force for the pressure loss at the entry to the bore: dp = 1.18 n^-0.7 tau(Ri). This empirical formula
/// was not checked against its original source, so the force stage multiplies it by a calibrated factor.
template <class T>
T entry_force(const Melt<T>& melt, const NozzleFlow& flow) {
  using std::pow;
  const double rate = flow.apparent_rate(flow.bore_radius);
  return tube_wall_stress(melt, rate) * pow(melt.local_index(T(rate)), -0.7) * (1.18 * flow.filament_area());
}

/// The thickness of the melt film between solid filament and cone, at which the film conducts just the heat
/// that melts the feed. With Th, Tm and T0 the wall, softening and inlet temperatures, `superheat` is Th -
/// Tm, and `heat_per_volume` is solid density * (latent heat + specific heat * (Tm - T0)).
inline double film_thickness(const NozzleFlow& flow, double conductivity, double superheat,
                             double heat_per_volume) {
  return conductivity * superheat / (flow.feed * std::cos(flow.cone_slope) * heat_per_volume);
}

/// The force for melting with pressure flow removal, after Osswald, Puentes and Kattinger (2018): solid
/// filament presses on the cone, and the melt is squeezed toward the bore through a film. With q = expansion
/// U (R0^2 - r^2) / 2r the flow per unit of circumference at radius r,
///   F = pi / cos(alpha) * integral from Ri to R0 of (R0^2 - r^2) 2 tau(q) / thickness dr.
template <class T>
T film_force(const Melt<T>& melt, const NozzleFlow& flow, double thickness) {
  const auto ring = [&](double log_radius) {
    const double radius = std::exp(log_radius);
    const double outside = flow.filament_radius * flow.filament_radius - radius * radius;
    const double apparent_rate = 3 * flow.expansion * flow.feed * outside / (radius * thickness * thickness);
    const T n = melt.local_index(T(apparent_rate));
    return melt.stress(apparent_rate * (2.0 * n + 1.0) / (3.0 * n)) * (outside * radius);
  };
  return integrate<10>(std::log(flow.bore_radius), std::log(flow.filament_radius), ring) *
         (2 * std::numbers::pi / (thickness * std::cos(flow.cone_slope)));
}

}  // namespace beadwise
