#include "solver/process/differentiate.hpp"
#include "solver/process/filament_heat.hpp"
#include "solver/process/nozzle.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {
namespace {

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
      {"viscosity_factor", kRatio, logarithmic, 1, 0.7, {0.01, 100}, "viscosity at 100/s over the polymer's"},
      {"flow_index", kRatio, linear, polymer.viscosity.flow_index, 0.1, {0.05, 1}, "shear-thinning index n"},
      {"entry_factor", kRatio, logarithmic, 1, 0.7, {0.01, 100}, "entry loss at 1000/s over its handbook value"},
      {"entry_elasticity", kRatio, linear, 0.2, 0.2, {0, 1}, "extra power of shear rate in the entry loss"},
      {"barrel_factor", kRatio, logarithmic, 0.5, 1, {0.001, 100}, "share of the melt zone that shears the melt"},
      {"film_factor", kRatio, logarithmic, 1, 1, {0.001, 100}, "force of the melt film over Osswald's"},
      {"temperature_factor", kRatio, linear, 1, 0.5, {0, 3}, "effect of the nozzle's temperature over the polymer's shift"},
      {"wall_resistance", kRatio, logarithmic, 2, 1, {0.01, 100}, "cooling of the wall by the melt, in K per W"},
      {"friction", Dimension::force, logarithmic, 0.5, 1, {0.001, 100}, "drag of the guide tube"},
      {"stall_force", Dimension::force, logarithmic, 30, 0.5, {1, 1000}, "the most that the drive can push"},
  };
  // clang-format on
}

/// The polymer's flow curve with another index, through `kViscosity` times its stress at 100/s.
template <class T>
Melt<T> adjusted_melt(const T* k, const Operation& operation, const T& temperature) {
  const Viscosity& curve = operation.polymer->viscosity;
  constexpr double kPivotRate = 100;
  const T index = k[kFlowIndex] * (curve.flow_index / operation.reference->viscosity.flow_index);
  Melt<T> melt{curve.law, T(1), index, T(curve.relaxation_time)};
  const Melt<double> given{curve.law, curve.viscosity, curve.flow_index, curve.relaxation_time};
  melt.viscosity = k[kViscosity] * given.stress(kPivotRate) / melt.stress(T(kPivotRate));
  melt.shift = curve.shift(temperature);
  return melt;
}

/// Slow filament melts in the barrel and fills the cone (Bellini). Fast filament reaches the cone solid and
/// melts through a film (Osswald), which leaves the melt midway between the wall and its softening point.
/// The combination passes from one to the other as the filament's core stays below that point.
template <class T>
T resistance(const T* k, const Operation& operation) {
  using std::exp;
  constexpr double kLeastDifference = 5;
  const Printer& printer = *operation.printer;
  const Polymer& polymer = *operation.polymer;
  const double wall = operation.setting.temperature;
  const double superheat = std::max(wall - polymer.softening_temperature, kLeastDifference);
  const double warming =
      std::max(polymer.softening_temperature - printer.inlet_temperature, kLeastDifference);
  const double radius = printer.filament_diameter / 2;
  const NozzleFlow flow{operation.feed, radius, std::min(operation.setting.nozzle / 2, 0.99 * radius),
                        (std::numbers::pi - printer.cone_angle) / 2, polymer.density / polymer.melt_density};

  double solid = printer.nozzle_model == NozzleModel::osswald ? 1 : 0;
  double chill = solid;  // The share of the way from the wall to the film's mean temperature.
  if (printer.nozzle_model == NozzleModel::combined) {
    const double fourier = operation.fourier(operation.feed);
    const double span = (superheat + warming) / superheat;
    solid = 1 - std::exp2(-std::pow(span * core_temperature_lag(fourier), 4));
    chill = 1 - std::exp(-2 * span * mean_temperature_lag(fourier));
  }
  const double heat_per_volume = polymer.density * (polymer.latent_heat + polymer.specific_heat * warming);
  const double power = flow.filament_area() * flow.feed *
                       (heat_per_volume + polymer.density * polymer.specific_heat * superheat);
  // The wall cannot droop below the softening point while the filament still moves.
  const T droop = (1.0 - exp(-k[kWall] * (power / (superheat / 2)))) * (superheat / 2);
  const T heated = polymer.print_temperature + k[kTemperature] * (wall - polymer.print_temperature);
  const Melt<T> melt = adjusted_melt(k, operation, heated - droop - chill * superheat / 2);

  constexpr double kEntryRate = 1000;
  const T land = tube_force(melt, flow, flow.bore_radius, printer.land_ratio * operation.setting.nozzle);
  const T entry = k[kEntry] * entry_force(melt, flow) *
                  exp(k[kElasticity] * std::log(flow.apparent_rate(flow.bore_radius) / kEntryRate));
  const T filled =
      k[kBarrel] * tube_force(melt, flow, radius, printer.melt_zone_length) + cone_force(melt, flow);
  // Elasticity raises the index that the bore shows. The film is plain shear, so it keeps the polymer's own.
  const double thickness = film_thickness(flow, polymer.conductivity, superheat, heat_per_volume);
  const T film = k[kFilm] * k[kViscosity] * film_force(melt_at(polymer.viscosity, wall), flow, thickness);
  return k[kFriction] + land + entry + (1.0 - solid) * filled + solid * film;
}

/// The drive gives way as the resistance nears what it can push.
template <class T>
T force(const T* k, const Operation& operation) {
  using std::sqrt;
  const T load = resistance(k, operation) / k[kStall];
  return k[kStall] * load / sqrt(1.0 + load * load);
}

}  // namespace

double resistance_of(std::span<const double> force_constants, const Operation& operation) {
  return resistance(force_constants.data(), operation);
}

const Stage kForceStage{
    constants,
    [](const Polymer& /*polymer*/) {
      return Link{Link::Kind::square_root, 10};
    },
    [](std::span<const double> values, const Operation& operation, std::span<double> gradient) {
      return differentiate<kCount>(values, gradient, [&](const auto* k) { return force(k, operation); });
    },
    0.15};

}  // namespace beadwise
