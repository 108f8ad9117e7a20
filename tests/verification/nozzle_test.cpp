#include "solver/process/nozzle.hpp"

#include "solver/process/bead_heat.hpp"
#include "solver/process/filament_heat.hpp"
#include "solver/process/process_model.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

constexpr double kPi = std::numbers::pi;
const NozzleFlow kFlow{1e-3, 0.875e-3, 0.2e-3, 30 * kDegree, 1.1};
const Melt<double> kNewtonian{ViscosityLaw::power_law, 500, 1};

double midpoint_sum(double low, double high, int steps, const std::function<double(double)>& f) {
  double sum = 0;
  for (int i = 0; i < steps; ++i) sum += f(low + (i + 0.5) * (high - low) / steps);
  return sum * (high - low) / steps;
}

/// The wall stress that drives a flow, from the velocity profile and with no use of a flow index.
/// The apparent rate is (power + 2) / tau^(power + 1) times the integral of t^power rate(t) dt:
/// power is 2 in a tube and 1 in a slit.
double exact_wall_stress(const Melt<double>& melt, double apparent_rate, int power) {
  double low = apparent_rate / 2;
  double high = apparent_rate * 4;
  for (int step = 0; step < 30; ++step) {
    const double wall_rate = (low + high) / 2;
    const double wall = melt.stress(wall_rate);
    const double by_parts = midpoint_sum(0, 1, 200, [&](double u) {
      return 2 * u * std::pow(melt.stress(u * u * wall_rate) / wall, power + 1);
    });
    ((power + 2.0) / (power + 1) * wall_rate * (1 - by_parts) < apparent_rate ? low : high) = wall_rate;
  }
  return melt.stress(low);
}

TEST(Nozzle, FilmAndLandMatchTheirCheckValues) {
  EXPECT_NEAR(film_force(kNewtonian, kFlow, 0.1e-3), 5.455675, 5e-7);
  EXPECT_NEAR(tube_force(kNewtonian, kFlow, kFlow.bore_radius, 1e-3), 5.064246, 5e-7);
}

TEST(Nozzle, FilmForceGrowsWithFeedToThePowerThreeNPlusOne) {
  for (const double n : {1.0, 0.3}) {
    const auto force = [n](double feed) {
      NozzleFlow flow = kFlow;
      flow.feed = feed;
      return film_force(Melt<double>{ViscosityLaw::power_law, 2e4, n}, flow,
                        film_thickness(flow, 0.17, 85, 1.7e8));
    };
    EXPECT_NEAR(std::log2(force(4e-3) / force(2e-3)), 3 * n + 1, 1e-10);
  }
}

TEST(Nozzle, EveryLawAgreesWithIntegrationOfItsVelocityProfile) {
  const std::vector<std::pair<Melt<double>, double>> melts{{{ViscosityLaw::power_law, 2.9e4, 0.2847}, 2e-4},
                                                           {{ViscosityLaw::carreau, 2000, 0.35, 0.05}, 0.03},
                                                           {{ViscosityLaw::cross, 3000, 0.3, 0.03}, 0.03}};
  const double r0 = kFlow.filament_radius;
  for (const auto& [flow_curve, tolerance] : melts) {
    const Melt<double> melt = flow_curve;
    const auto tube = [&](double r) { return 2 * exact_wall_stress(melt, kFlow.apparent_rate(r), 2) / r; };
    EXPECT_NEAR(tube_force(melt, kFlow, 0.2e-3, 1e-3) / (kFlow.filament_area() * tube(0.2e-3) * 1e-3), 1,
                tolerance);
    const double cone =
        midpoint_sum(0.2e-3, r0, 150, tube) * std::tan(kFlow.cone_slope) * kFlow.filament_area();
    EXPECT_NEAR(cone_force(melt, kFlow) / cone, 1, tolerance);

    // The pressure is built up ring by ring from the bore, and then summed over the filament's end.
    constexpr double kThickness = 0.1e-3;
    constexpr int kRings = 300;
    const double step = (r0 - 0.2e-3) / kRings;
    double pressure = 0;
    double force = 0;
    for (int i = 0; i < kRings; ++i) {
      const double r = 0.2e-3 + (i + 0.5) * step;
      const double flux = kFlow.expansion * kFlow.feed * kPi * (r0 * r0 - r * r) / (2 * kPi * r);
      const double rise = 2 * exact_wall_stress(melt, 6 * flux / (kThickness * kThickness), 1) / kThickness *
                          step / std::cos(kFlow.cone_slope);
      force += (pressure + rise / 2) * 2 * kPi * r * step;
      pressure += rise;
    }
    EXPECT_NEAR(film_force(melt, kFlow, kThickness) / force, 1, tolerance);
  }
}

TEST(Viscosity, AbsMeetsItsCurveAndItsDatasheet) {
  const Viscosity abs = library_polymer("ABS")->viscosity;
  EXPECT_NEAR(melt_at(abs, kZeroCelsius + 200).stress(1) / 4.977e4, 1, 1e-3);
  EXPECT_NEAR(melt_at(abs, kZeroCelsius + 240).stress(1000) / 1000 / 172, 1, 0.06);
  const Viscosity arrhenius{.reference_temperature = 500, .activation_energy = 83'144.62618};
  EXPECT_NEAR(arrhenius.shift(400.0), std::exp(5.0), 1e-6);
}

TEST(Heat, GraetzSeriesMatchesFiniteVolumes) {
  constexpr std::size_t kCells = 50;
  constexpr double kStep = 5e-5;
  std::vector<double> lag(kCells, 1);
  for (int step = 1; step <= 6000; ++step) {
    std::vector<double> flux(kCells + 1);
    for (std::size_t i = 1; i < kCells; ++i) flux[i] = static_cast<double>(i) * (lag[i] - lag[i - 1]);
    flux[kCells] = -2.0 * kCells * lag.back();
    double mean = 0;
    for (std::size_t i = 0; i < kCells; ++i) {
      const double ring = (static_cast<double>(i) + 0.5) / (kCells * kCells);
      lag[i] += kStep * (flux[i + 1] - flux[i]) / ring;
      mean += 2 * ring * lag[i];
    }
    if (step != 400 && step % 2000 != 0) continue;
    EXPECT_NEAR(core_temperature_lag(step * kStep), lag[0], 2e-3);
    EXPECT_NEAR(mean_temperature_lag(step * kStep), mean, 2e-3);
  }
}

TEST(Heat, WeldTimeMatchesTimeStepping) {
  const Polymer abs = *library_polymer("abs");
  const Bead bead{0.2e-3, 0.4e-3, 0.04, kZeroCelsius + 230, kZeroCelsius + 50, 100};
  const double lumped = 100 * 1.2e-3 / (abs.density * abs.specific_heat * 0.08e-6);
  EXPECT_NEAR(cooling_rate(abs, bead) / lumped, 1, 1e-3);
  const double stepped = midpoint_sum(0, 3, 30'000, [&](double t) {
    const double weld =
        bead.ambient_temperature + 90 * (std::exp(-lumped * t) + std::exp(-lumped * (t + 0.6)));
    return weld > abs.glass_transition ? 1 / abs.viscosity.shift(weld) : 0;
  });
  EXPECT_NEAR(weld_time(abs, bead, 0.6) / stepped, 1, 2e-3);
}

TEST(ProcessModel, CombinationMeetsBelliniWhenSlowAndOsswaldWhenFast) {
  const auto force = [](NozzleModel model, double speed) {
    const ProcessModel physics(*library_polymer("abs"), {model});
    return physics.operate({0.3e-3, 0.8e-3, speed}).required_force;
  };
  EXPECT_NEAR(force(NozzleModel::combined, 0.002) / force(NozzleModel::bellini, 0.002), 1, 1e-3);
  EXPECT_NEAR(force(NozzleModel::combined, 1.0) / force(NozzleModel::osswald, 1.0), 1, 0.03);
}

TEST(ProcessModel, EveryStageIsPositiveAndItsDerivativesMatchDifferences) {
  std::mt19937 random(2);
  const ProcessModel physics(*library_polymer("abs"), {});
  for (int trial = 0; trial < 100; ++trial) {
    const Operation operation =
        physics.operate({uniform(random, 0.05e-3, 0.4e-3), uniform(random, 0.25e-3, 1e-3),
                         uniform(random, 0.005, 0.1), uniform(random, 0, kPi / 2), kMissing,
                         uniform(random, 480, 540), kMissing, uniform(random, 0.5, 1.1)});
    for (const ResponseInfo& response : kResponses) {
      const Stage& stage = stage_of(response.value);
      const std::vector<double>& values = physics.values(response.value);
      std::vector<double> gradient(values.size());
      const double value = stage.evaluate(values, operation, gradient);
      ASSERT_GT(value, 0);
      const Link& link = physics.link(response.value);
      EXPECT_NEAR(link.inverse(link.forward(value)) / value, 1, 1e-9);
      for (std::size_t i = 0; i < values.size(); ++i) {
        const double step = 1e-6 * physics.constants(response.value)[i].step_at(values[i]);
        std::vector<double> moved = values;
        moved[i] += step;
        EXPECT_NEAR((stage.evaluate(moved, operation, {}) - value) / value, gradient[i] * step / value,
                    1e-10);
      }
    }
  }
}

}  // namespace
}  // namespace beadwise::testing
