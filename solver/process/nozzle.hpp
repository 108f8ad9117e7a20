#pragma once

#include <cmath>
#include <numbers>

#include "core/numeric/quadrature.hpp"
#include "materials/viscosity.hpp"

/// The force that pushes filament through a hot end, by lubrication theory. All functions are SI.
///
/// They are exact for a Newtonian or power-law melt. A Carreau or Cross melt is replaced in each channel by
/// the power law that touches its curve at that channel's shear rate.
namespace beadwise {

struct NozzleFlow {
  double feed;             ///< U: filament speed, above zero.
  double filament_radius;  ///< R0.
  double bore_radius;      ///< Ri, below R0.
  double cone_slope;       ///< alpha: the cone's angle from the plane normal to the axis.
  double expansion;        ///< Solid over melt density.

  [[nodiscard]] double filament_area() const { return std::numbers::pi * filament_radius * filament_radius; }
  [[nodiscard]] double volume_rate() const { return expansion * filament_area() * feed; }
  /// The wall shear rate of a Newtonian melt in a tube: 4 Q / (pi R^3).
  [[nodiscard]] double apparent_rate(double radius) const {
    return 4 * volume_rate() / (std::numbers::pi * radius * radius * radius);
  }
};

/// Wall stress in a tube, with Rabinowitsch's correction (3n + 1) / 4n of the shear rate.
template <class T>
T tube_wall_stress(const Melt<T>& melt, double apparent_rate) {
  const T n = melt.local_index(T(apparent_rate));
  return melt.stress(apparent_rate * (3.0 * n + 1.0) / (4.0 * n));
}

/// A filled tube, such as the land or the barrel: dp = 2 L tau / R.
template <class T>
T tube_force(const Melt<T>& melt, const NozzleFlow& flow, double radius, double length) {
  return tube_wall_stress(melt, flow.apparent_rate(radius)) * (flow.filament_area() * 2 * length / radius);
}

/// The filled cone as a stack of tubes, after Bellini. For a power law this is
/// dp = 2 tau(Ri) (1 - (Ri/R0)^3n) tan(alpha) / 3n.
template <class T>
T cone_force(const Melt<T>& melt, const NozzleFlow& flow) {
  const auto ring = [&](double log_radius) {
    return tube_wall_stress(melt, flow.apparent_rate(std::exp(log_radius)));
  };
  return integrate<4>(std::log(flow.bore_radius), std::log(flow.filament_radius), ring) *
         (2 * flow.filament_area() * std::tan(flow.cone_slope));
}

/// The loss at the entry to the bore: dp = 1.18 n^-0.7 tau(Ri). The factor is second-hand; calibrate it.
template <class T>
T entry_force(const Melt<T>& melt, const NozzleFlow& flow) {
  using std::pow;
  const double rate = flow.apparent_rate(flow.bore_radius);
  return tube_wall_stress(melt, rate) * pow(melt.local_index(T(rate)), -0.7) * (1.18 * flow.filament_area());
}

/// The thickness at which the film conducts just the heat that melts the feed.
/// `heat_per_volume` is rho_s (latent heat + c (Tm - T0)), and `superheat` is Th - Tm.
inline double film_thickness(const NozzleFlow& flow, double conductivity, double superheat,
                             double heat_per_volume) {
  return conductivity * superheat / (flow.feed * std::cos(flow.cone_slope) * heat_per_volume);
}

/// Osswald's melting with pressure flow removal: solid filament presses on the cone, and the melt is squeezed
/// toward the bore through a film. With q = r^ U (R0^2 - r^2) / 2r the flux at radius r,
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
