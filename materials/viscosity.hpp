#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "io/node.hpp"

namespace beadwise {

/// Viscosity against shear rate g, with flow index n and relaxation time t:
///   power law  eta = eta0 (g * 1 s)^(n - 1)
///   Carreau    eta = eta0 (1 + (t g)^2)^((n - 1) / 2)
///   Cross      eta = eta0 / (1 + (t g)^(1 - n))
enum class ViscosityLaw : std::uint8_t { power_law, carreau, cross };

/// How the melt's time scale aT grows as it cools:
///   Arrhenius  ln aT = E/R (1/T - 1/Tref)
///   WLF        log10 aT = -C1 (T - Tref) / (C2 + T - Tref)
enum class ShiftLaw : std::uint8_t { arrhenius, wlf };

/// A polymer's flow curve. At another temperature, eta(g, T) = aT eta(aT g, Tref).
struct Viscosity {
  ViscosityLaw law = ViscosityLaw::power_law;
  double viscosity = kMissing;  ///< eta0: at 1/s for the power law, at rest for the others.
  double flow_index = kMissing;
  double relaxation_time = 0;
  double reference_temperature = kMissing;
  ShiftLaw shift_law = ShiftLaw::arrhenius;
  double activation_energy = 0;
  double wlf_c1 = 0;
  double wlf_c2 = 0;

  /// The shift factor aT. It is clamped near the pole of the WLF law, where the polymer has long been solid.
  template <class T>
  [[nodiscard]] T shift(const T& temperature) const {
    using std::exp;
    constexpr double kGasConstant = 8.314462618;
    // A chosen bound on |ln aT|, which keeps later arithmetic finite.
    constexpr double kLargestLog = 40;
    const T rise = temperature - reference_temperature;
    const T log_shift =
        shift_law == ShiftLaw::arrhenius
            ? activation_energy / kGasConstant * (1.0 / temperature - 1 / reference_temperature)
            : -std::numbers::ln10 * wlf_c1 * rise / std::max(wlf_c2 + rise, T(1));
    return exp(std::clamp(log_shift, T(-kLargestLog), T(kLargestLog)));
  }
};

/// Refuses a flow curve with a value that is missing or impossible.
void require_possible(const Viscosity& curve);

Viscosity viscosity_from(const Node& table);
Node to_node(const Viscosity& viscosity);

/// A flow curve at one temperature. `T` is double, or a dual number during calibration.
template <class T>
struct Melt {
  ViscosityLaw law;
  T viscosity;  ///< eta0 at the reference temperature.
  T flow_index;
  T relaxation_time{};
  T shift = T(1);  ///< The shift factor aT at this temperature.

  /// Shear stress at a shear rate above zero.
  [[nodiscard]] T stress(const T& rate) const {
    using std::exp, std::log;
    const T reduced = rate * shift;
    if (law == ViscosityLaw::power_law) return viscosity * exp(flow_index * log(reduced));
    const T x = relaxation_time * reduced;
    if (law == ViscosityLaw::carreau)
      return viscosity * reduced * exp(0.5 * (flow_index - 1.0) * log(1.0 + x * x));
    return viscosity * reduced / (1.0 + exp((1.0 - flow_index) * log(x)));
  }

  /// The slope of log stress against log rate: the flow index of the tangent power law at this shear rate.
  [[nodiscard]] T local_index(const T& rate) const {
    using std::exp, std::log;
    if (law == ViscosityLaw::power_law) return flow_index;
    const T x = relaxation_time * rate * shift;
    const T thinning = law == ViscosityLaw::carreau ? x * x : exp((1.0 - flow_index) * log(x));
    return 1.0 - (1.0 - flow_index) * thinning / (1.0 + thinning);
  }
};

inline Melt<double> melt_at(const Viscosity& curve, double temperature) {
  return {curve.law, curve.viscosity, curve.flow_index, curve.relaxation_time, curve.shift(temperature)};
}

}  // namespace beadwise
