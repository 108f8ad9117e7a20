#include "solver/process/differentiate.hpp"
#include "solver/process/filament_heat.hpp"
#include "solver/process/nozzle.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {
namespace {

/// The position of each constant in `constants()`, and in the array `k` of their values.
enum Index : std::uint8_t {
  kViscosity,
  kFlowIndex,
  kEntry,
  kElasticity,
  kBarrel,
  kFilm,
  kTemperature,
  kWall,
  kFriction,
  kStall,
  kCount
};

std::vector<Constant> constants(const Polymer& polymer) {
  using enum Scale;
  constexpr Dimension kRatio = Dimension::ratio;
  // clang-format off
  return {
      {"viscosity_factor", kRatio, logarithmic, 1, 0.7, {0.01, 100},
       "factor on the polymer's viscosity at a shear rate of 100/s"},
      {"flow_index", kRatio, linear, polymer.viscosity.flow_index, 0.1, {0.05, 1}, "shear-thinning index n"},
      {"entry_factor", kRatio, logarithmic, 1, 0.7, {0.01, 100},
       "factor on the empirical entry loss at a shear rate of 1000/s"},
      {"entry_elasticity", kRatio, linear, 0.2, 0.2, {0, 1},
       "extra exponent of the shear rate in the entry loss"},
      {"barrel_factor", kRatio, logarithmic, 0.5, 1, {0.001, 100},
       "share of the melt zone that shears the melt"},
      {"film_factor", kRatio, logarithmic, 1, 1, {0.001, 100}, "factor on the force of Osswald's melt film"},
      {"temperature_factor", kRatio, linear, 1, 0.5, {0, 3},
       "factor on the effect of the nozzle's temperature on viscosity"},
      {"wall_resistance", kRatio, logarithmic, 2, 1, {0.01, 100},
       "cooling of the wall by the melt, in K per W"},
      {"friction", Dimension::force, logarithmic, 0.5, 1, {0.001, 100},
       "friction of the filament in its guide tube"},
      {"stall_force", Dimension::force, logarithmic, 30, 0.5, {1, 1000},
       "largest force that the drive can exert"},
  };
  // clang-format on
}

/// The polymer's melt with the calibrated flow index, scaled so that its stress at the pivot rate is
/// `k[kViscosity]` times the polymer's.
template <class T>
Melt<T> adjusted_melt(const T* k, const Operation& operation, const T& temperature) {
  const Viscosity& curve = operation.polymer->viscosity;
  // A chosen shear rate, in 1/s, of the order of those in a nozzle. Pivoting the curve there keeps the
  // viscosity factor and the flow index from being strongly correlated.
  constexpr double kPivotRate = 100;
  const T index = k[kFlowIndex] * (curve.flow_index / operation.reference->viscosity.flow_index);
  Melt<T> melt{curve.law, T(1), index, T(curve.relaxation_time)};
  const Melt<double> given{curve.law, curve.viscosity, curve.flow_index, curve.relaxation_time};
  melt.viscosity = k[kViscosity] * given.stress(kPivotRate) / melt.stress(T(kPivotRate));
  melt.shift = curve.shift(temperature);
  return melt;
}

/// The force that the flow requires, whatever the drive can exert.
///
/// Slow filament melts in the barrel and fills the cone (Bellini). Fast filament reaches the cone solid and
/// melts through a film (Osswald), which leaves the melt midway between the wall temperature and the
/// softening point. The combined model shifts from the first to the second as the filament's core stays below
/// its softening point.
template <class T>
T resistance(const T* k, const Operation& operation) {
  using std::exp;
  // A chosen floor, in K, that keeps the film's thickness finite and positive at implausible temperatures.
  constexpr double kLeastDifference = 5;
  // The bore must be narrower than the filament for the cone to exist.
  constexpr double kWidestBore = 0.99;
  const Printer& printer = *operation.printer;
  const Polymer& polymer = *operation.polymer;
  const double wall = operation.setting.temperature;
  const double superheat = std::max(wall - polymer.softening_temperature, kLeastDifference);
  const double warming =
      std::max(polymer.softening_temperature - printer.inlet_temperature, kLeastDifference);
  const double radius = printer.filament_diameter / 2;
  const NozzleFlow flow{operation.feed, radius, std::min(operation.setting.nozzle / 2, kWidestBore * radius),
                        (std::numbers::pi - printer.cone_angle) / 2, polymer.density / polymer.melt_density};

  // The weight of the film against the filled nozzle.
  double film_weight = printer.nozzle_model == NozzleModel::osswald ? 1 : 0;
  // How far the melt has cooled from the wall temperature toward the film's mean temperature, from 0 to 1.
  double cooling = film_weight;
  if (printer.nozzle_model == NozzleModel::combined) {
    // A chosen exponent, for how abruptly the film takes over. Its weight is 1/2 when the core arrives just
    // at its softening point.
    constexpr int kTransitionSharpness = 4;
    const double fourier = operation.fourier(operation.feed);
    const double span = (superheat + warming) / superheat;
    film_weight = 1 - std::exp2(-std::pow(span * core_temperature_lag(fourier), kTransitionSharpness));
    cooling = 1 - std::exp(-2 * span * mean_temperature_lag(fourier));
  }
  const double heat_per_volume = polymer.density * (polymer.latent_heat + polymer.specific_heat * warming);
  const double power = flow.filament_area() * flow.feed *
                       (heat_per_volume + polymer.density * polymer.specific_heat * superheat);
  // The wall cools in proportion to the power that the melt takes. The drop levels off at half the superheat,
  // so that the melt stays above its softening point.
  const T wall_drop = (1.0 - exp(-k[kWall] * (power / (superheat / 2)))) * (superheat / 2);
  const T effective_wall = polymer.print_temperature + k[kTemperature] * (wall - polymer.print_temperature);
  const Melt<T> melt = adjusted_melt(k, operation, effective_wall - wall_drop - cooling * superheat / 2);

  // The shear rate, in 1/s, at which `k[kElasticity]` has no effect.
  constexpr double kEntryRate = 1000;
  const T land = tube_force(melt, flow, flow.bore_radius, printer.land_ratio * operation.setting.nozzle);
  const T entry = k[kEntry] * entry_force(melt, flow) *
                  exp(k[kElasticity] * std::log(flow.apparent_rate(flow.bore_radius) / kEntryRate));
  const T filled =
      k[kBarrel] * tube_force(melt, flow, radius, printer.melt_zone_length) + cone_force(melt, flow);
  // The calibrated flow index includes the elasticity that the bore shows. The film is in plain shear, so it
  // uses the polymer's unadjusted index.
  const double thickness = film_thickness(flow, polymer.conductivity, superheat, heat_per_volume);
  const T film = k[kFilm] * k[kViscosity] * film_force(melt_at(polymer.viscosity, wall), flow, thickness);
  return k[kFriction] + land + entry + (1.0 - film_weight) * filled + film_weight * film;
}

/// The force on the filament: the resistance, levelling off smoothly at the drive's stall force.
template <class T>
T force(const T* k, const Operation& operation) {
  using std::sqrt;
  const T load = resistance(k, operation) / k[kStall];
  return k[kStall] * load / sqrt(1.0 + load * load);
}

/// A chosen scale for the link, in N, of the order of a desktop printer's force.
constexpr double kTypicalForce = 10;

}  // namespace

double resistance_of(std::span<const double> force_constants, const Operation& operation) {
  return resistance(force_constants.data(), operation);
}

const Stage kForceStage{
    constants,
    [](const Polymer& /*polymer*/) {
      return Link{Link::Kind::square_root, kTypicalForce};
    },
    [](std::span<const double> values, const Operation& operation, std::span<double> gradient) {
      return differentiate<kCount>(values, gradient, [&](const auto* k) { return force(k, operation); });
    },
    /*scatter=*/0.15};

}  // namespace beadwise
