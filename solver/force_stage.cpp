#include "solver/differentiate.hpp"
#include "solver/nozzle.hpp"
#include "solver/stage.hpp"

namespace beadwise {
namespace {

enum Index : std::uint8_t {
  kViscosity,
  kFlowIndex,
  kEntry,
  kElasticity,
  kBarrel,
  kFilm,
  kTransition,
  kFriction,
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
      {"transition_fourier", kRatio, logarithmic, 0.3, 1, {0.003, 30}, "Fourier number at which solid reaches the cone"},
      {"friction", Dimension::force, logarithmic, 0.5, 1, {0.001, 100}, "drag of the guide tube"},
  };
  // clang-format on
}

/// The polymer's flow curve with another index, scaled to `factor` times its stress at 100/s.
template <class T>
Melt<T> adjusted_melt(const Operation& operation, const T& factor, const T& flow_index) {
  constexpr double kPivotRate = 100;
  const Melt<double> given = melt_at(operation.polymer->viscosity, operation.setting.temperature);
  Melt<T> melt{given.law, T(1), flow_index, T(given.relaxation_time), T(given.shift)};
  melt.viscosity = factor * given.stress(kPivotRate / given.shift) / melt.stress(T(kPivotRate / given.shift));
  return melt;
}

double melting_film_thickness(const Operation& operation, const NozzleFlow& flow) {
  constexpr double kLeastDifference = 5;
  const Polymer& polymer = *operation.polymer;
  const double superheat =
      std::max(operation.setting.temperature - polymer.softening_temperature, kLeastDifference);
  const double warming =
      std::max(polymer.softening_temperature - operation.printer->inlet_temperature, kLeastDifference);
  return film_thickness(flow, polymer.conductivity, superheat,
                        polymer.density * (polymer.latent_heat + polymer.specific_heat * warming));
}

/// Slow filament melts in the barrel and fills the cone (Bellini). Fast filament reaches the cone solid and
/// melts through a film (Osswald). The combination passes from one to the other with the Fourier number.
template <class T>
T force(const T* k, const Operation& operation) {
  using std::exp;
  const Printer& printer = *operation.printer;
  const double radius = printer.filament_diameter / 2;
  const NozzleFlow flow{operation.feed, radius, std::min(operation.setting.nozzle / 2, 0.99 * radius),
                        (std::numbers::pi - printer.cone_angle) / 2,
                        operation.polymer->density / operation.polymer->melt_density};
  const Melt<T> melt = adjusted_melt(operation, k[kViscosity], k[kFlowIndex]);

  const T land = tube_force(melt, flow, flow.bore_radius, printer.land_ratio * operation.setting.nozzle);
  const T film = k[kFilm] * film_force(melt, flow, melting_film_thickness(operation, flow));
  if (printer.nozzle_model == NozzleModel::osswald) return k[kFriction] + land + film;

  constexpr double kEntryRate = 1000;
  const T entry = k[kEntry] * entry_force(melt, flow) *
                  exp(k[kElasticity] * std::log(flow.apparent_rate(flow.bore_radius) / kEntryRate));
  const T filled =
      k[kBarrel] * tube_force(melt, flow, radius, printer.melt_zone_length) + cone_force(melt, flow);
  if (printer.nozzle_model == NozzleModel::bellini) return k[kFriction] + land + entry + filled;

  const T melted = operation.fourier(operation.feed) / k[kTransition];
  const T solid = 1.0 / (1.0 + melted * melted);
  return k[kFriction] + land + entry + (1.0 - solid) * filled + solid * film;
}

}  // namespace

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
