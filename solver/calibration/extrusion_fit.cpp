#include "solver/calibration/extrusion_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"

namespace beadwise {
namespace {

using Points = std::vector<ExtrusionPoint>;

/// What an observation measures: the force or the speed ratio of a sweep, the mass of a flow test, or a
/// rheometer's viscosity.
enum Kind : std::uint8_t { kForce, kRatio, kMass, kViscosity, kKinds };
/// The prior standard deviation of each kind of misfit: of the logarithm for force and viscosity, and of the
/// delivered share of the feed for the other two. They are chosen weights for the first fit, which
/// re-estimates them.
constexpr std::array<double, kKinds> kScatter{0.05, 0.02, 0.02, 0.05};

struct Observation {
  Kind kind;
  ExtrusionPoint point;
  RheometerPoint rheometer{};
  std::size_t test = 0;  ///< For a mass, the index of its flow test.
};

/// One member of each point, without the missing values.
std::vector<double> values_of(std::span<const ExtrusionPoint> points, double ExtrusionPoint::*member) {
  std::vector<double> values;
  for (const ExtrusionPoint& point : points) {
    if (is_known(point.*member)) values.push_back(point.*member);
  }
  return values;
}

std::vector<Observation> observations_of(const ExtrusionData& data, const Printer& printer) {
  // Chosen limits on the observations from one sweep, and from one flow test or all rheometer data. More
  // would resolve finer detail, but slow the fit and count correlated neighbours as independent.
  constexpr std::size_t kMostGroupsPerSweep = 12;
  constexpr std::size_t kMostPointsPerTest = 200;
  std::vector<Observation> observations;
  for (const Points& series : split_into_series(data.sweeps)) {
    const std::size_t groups = std::min(series.size(), kMostGroupsPerSweep);
    for (std::size_t k = 0; k < groups; ++k) {
      const std::span group(series.begin() + static_cast<std::ptrdiff_t>(k * series.size() / groups),
                            series.begin() + static_cast<std::ptrdiff_t>((k + 1) * series.size() / groups));
      ExtrusionPoint middle = group[0];
      for (const auto member : {&ExtrusionPoint::temperature, &ExtrusionPoint::feed, &ExtrusionPoint::force,
                                &ExtrusionPoint::commanded_feed})
        middle.*member = median(values_of(group, member));
      observations.push_back({kForce, middle});
      if (is_known(middle.commanded_feed)) observations.push_back({kRatio, middle});
    }
  }
  for (std::size_t test = 0; test < data.flow_tests.size(); ++test) {
    for (std::size_t i = 0; i < data.flow_tests[test].size();
         i += 1 + data.flow_tests[test].size() / kMostPointsPerTest) {
      observations.push_back({kMass, data.flow_tests[test][i], {}, test});
      observations.back().point.commanded_feed =
          data.flow_tests[test][i].commanded_flow / printer.filament_area();
    }
  }
  for (std::size_t i = 0; i < data.rheometer.size(); i += 1 + data.rheometer.size() / kMostPointsPerTest)
    observations.push_back({kViscosity, {}, data.rheometer[i]});
  return observations;
}

double force_at(const ProcessModel& physics, const ExtrusionPoint& point) {
  return physics.predict(Response::force, extruding(physics, point.nozzle, point.temperature, point.feed));
}

double misfit_of(const Observation& observation, const ProcessModel& physics,
                 std::span<const double> full_masses) {
  const ExtrusionPoint& point = observation.point;
  if (observation.kind == kForce) return std::log(force_at(physics, point) / point.force);
  if (observation.kind == kViscosity) {
    const auto [temperature, rate, viscosity] = observation.rheometer;
    return std::log(melt_at(physics.polymer().viscosity, temperature).stress(rate) / rate / viscosity);
  }
  const double ratio =
      extruding(physics, point.nozzle, point.temperature, point.commanded_feed).expected_ratio;
  return ratio - (observation.kind == kRatio ? point.feed / point.commanded_feed
                                             : point.mass / full_masses[observation.test]);
}

/// Fits F = A U^n to the `slow` points by least squares on the logarithms, and returns the sum of its squared
/// force errors at the `fast` points.
double power_law_squares(std::span<const ExtrusionPoint> slow, std::span<const ExtrusionPoint> fast) {
  std::array<std::vector<double>, 2> logs{values_of(slow, &ExtrusionPoint::feed),
                                          values_of(slow, &ExtrusionPoint::force)};
  for (auto& values : logs) std::ranges::for_each(values, [](double& value) { value = std::log(value); });
  const double exponent =
      std::fmax(pearson(logs[0], logs[1]) * standard_deviation(logs[1]) / standard_deviation(logs[0]), 0);
  const std::array centre{mean(logs[0]), mean(logs[1])};
  double squares = 0;
  for (const ExtrusionPoint& point : fast)
    squares += std::pow(std::exp(centre[1] + exponent * (std::log(point.feed) - centre[0])) - point.force, 2);
  return squares;
}

}  // namespace

std::vector<Points> split_into_series(Points points) {
  // Chosen tolerances, in K. They join the readings of one set temperature, and keep steps of 10 K apart.
  constexpr double kSameTemperature = 3;
  constexpr double kWidestSeries = 3 * kSameTemperature;
  std::ranges::sort(points, {}, [](const ExtrusionPoint& p) { return std::pair(p.nozzle, p.temperature); });
  std::vector<Points> series;
  for (const ExtrusionPoint& point : points) {
    if (series.empty() || series.back().back().nozzle != point.nozzle ||
        point.temperature > series.back().back().temperature + kSameTemperature ||
        point.temperature > series.back().front().temperature + kWidestSeries)
      series.emplace_back();
    series.back().push_back(point);
  }
  for (Points& one_series : series)
    std::ranges::sort(one_series, {}, [](const ExtrusionPoint& p) {
      return std::pair(std::fmax(p.feed, p.commanded_flow), std::fmax(p.force, p.mass));
    });
  return series;
}

void screen_stalled(Points& sweeps, std::vector<Finding>& findings) {
  // Chosen thresholds. A series is judged only if it has enough points over enough of a range of speeds, so
  // that noise alone is unlikely to get a sound one removed.
  constexpr std::size_t kFewestToJudge = 6;
  constexpr double kLeastSpeedRange = 1.5;   // The 90th over the 10th percentile of the speed.
  constexpr double kLeastCorrelation = 0.2;  // Between force and speed.
  Points kept;
  for (const Points& series : split_into_series(std::move(sweeps))) {
    const std::vector<double> feeds = values_of(series, &ExtrusionPoint::feed);
    const bool swept =
        series.size() >= kFewestToJudge && quantile(feeds, 0.9) > kLeastSpeedRange * quantile(feeds, 0.1);
    if (swept && pearson(feeds, values_of(series, &ExtrusionPoint::force)) < kLeastCorrelation) {
      findings.push_back(
          {{},
           fmt::format("at {} the force does not rise with speed, as when the drive stalls; {} left out",
                       format_quantity(series[0].temperature, Dimension::temperature),
                       count_of(series.size(), "point"))});
    } else {
      kept.insert(kept.end(), series.begin(), series.end());
    }
  }
  sweeps = std::move(kept);
}

Operation extruding(const ProcessModel& physics, double nozzle, double temperature, double feed) {
  Operation operation{&physics.polymer(),
                      &physics.polymer(),
                      &physics.printer(),
                      {.nozzle = nozzle, .speed = feed, .temperature = temperature},
                      feed,
                      HUGE_VAL};
  operation.feed = feed;
  operation.required_force = resistance_of(physics.values(Response::force), operation);
  operation.expected_ratio = physics.predict(Response::speed_ratio, operation);
  return operation;
}

ExtrusionFit::ExtrusionFit(const Polymer& polymer, const Printer& printer, const ExtrusionData& data)
    : prior_model_(polymer, printer) {
  const std::vector<Observation> observations = observations_of(data, printer);
  const auto has = [&](Kind kind) { return std::ranges::count(observations, kind, &Observation::kind) > 0; };
  const auto add_to_curve = [&](const char* name, double Viscosity::*member, Dimension dimension,
                                double spread, Range bounds) {
    const double prior = std::clamp(polymer.viscosity.*member, bounds.low, bounds.high);
    constants_.push_back({name, dimension, Scale::logarithmic, prior, spread, bounds});
    flow_curve_members_.push_back(member);
  };
  // The priors are centred on the starting polymer. Their spreads are chosen wide, so that the data decide.
  add_to_curve("viscosity", &Viscosity::viscosity, Dimension::viscosity, 1, {1, 1e8});
  add_to_curve("shear_thinning_index", &Viscosity::flow_index, Dimension::ratio, 0.3, {0.05, 1});
  if (polymer.viscosity.law != ViscosityLaw::power_law)
    add_to_curve("relaxation_time", &Viscosity::relaxation_time, Dimension::time, 1.5, {1e-7, 1e4});
  if (polymer.viscosity.shift_law == ShiftLaw::arrhenius) {
    add_to_curve("activation_energy", &Viscosity::activation_energy, Dimension::molar_energy, 0.5,
                 {1e3, 5e5});
  } else {
    add_to_curve("wlf_c1", &Viscosity::wlf_c1, Dimension::ratio, 0.5, {0.1, 30});
  }
  const auto add_from_stage = [&](Response response, const std::vector<std::string_view>& fixed) {
    for (std::size_t i = 0; i < prior_model_.constants(response).size(); ++i) {
      if (std::ranges::count(fixed, prior_model_.constants(response)[i].name) > 0) continue;
      constants_.push_back(prior_model_.constants(response)[i]);
      stage_constants_.emplace_back(response, i);
      if (Constant& constant = constants_.back(); constant.name == "stall_force") {
        // The stall force is at least the largest measured force. Its prior starts a chosen margin above that
        // bound, so that the fit is not held against it.
        constexpr double kStallMargin = 1.5;
        for (const Observation& seen : observations)
          constant.bounds.low =
              std::fmin(std::fmax(constant.bounds.low, seen.point.force), constant.bounds.high / 2);
        constant.prior = std::max(constant.prior, kStallMargin * constant.bounds.low);
      }
    }
  };
  using Names = std::vector<std::string_view>;
  // Constants stay fixed if they duplicate the flow curve's, or if the tests at hand cannot determine them.
  if (has(kForce) || has(kMass))
    add_from_stage(Response::force, has(kViscosity)
                                        ? Names{"flow_index"}
                                        : Names{"flow_index", "viscosity_factor", "temperature_factor"});
  if (has(kRatio) || has(kMass))
    add_from_stage(Response::speed_ratio,
                   has(kRatio) ? Names{"acceleration"} : Names{"acceleration", "feed_gain"});
  first_mass_index_ = constants_.size();
  // The full mass is expected near the heaviest one of its test, within this chosen relative spread.
  constexpr double kFullMassSpread = 0.05;
  for (const Points& test : data.flow_tests) {
    const double heaviest = std::ranges::max(values_of(test, &ExtrusionPoint::mass));
    constants_.push_back({fmt::format("full_mass_{}", constants_.size() - first_mass_index_ + 1),
                          Dimension::mass,
                          Scale::logarithmic,
                          heaviest,
                          kFullMassSpread,
                          {heaviest / 2, 2 * heaviest}});
  }

  // The flow curve enters the stages as plain doubles, so the derivatives are forward differences. The model
  // at the current values and the model with each constant stepped are cached for all observations.
  constexpr double kStep = 1e-6;  // In standard deviations of the prior.
  std::vector<std::vector<double>> stepped_values;
  std::vector<ProcessModel> processes;
  std::array<double, kKinds> scatter = kScatter;
  const Misfit misfit = [&](std::size_t index, std::span<const double> values, std::span<double> gradient) {
    if (stepped_values.empty() || !std::ranges::equal(stepped_values[0], values)) {
      stepped_values.assign(values.size() + 1, {values.begin(), values.end()});
      processes.clear();
      for (std::size_t k = 0; k < stepped_values.size(); ++k) {
        if (k > 0) stepped_values[k][k - 1] += kStep * constants_[k - 1].step_at(values[k - 1]);
        processes.push_back(process(stepped_values[k]));
      }
    }
    const auto at = [&](std::size_t k) {
      return misfit_of(observations[index], processes[k],
                       std::span(stepped_values[k]).subspan(first_mass_index_)) /
             scatter.at(observations[index].kind);
    };
    const double unstepped = at(0);
    for (std::size_t k = 0; k < gradient.size(); ++k)
      gradient[k] = (at(k + 1) - unstepped) / (stepped_values[k + 1][k] - values[k]);
    return unstepped;
  };
  summary_ = fit_constants(constants_, observations.size(), misfit, {});
  // Fit again, with each kind of observation weighted by the scatter that it showed in the first fit. The
  // prior scatter counts as two observations.
  std::array<std::vector<double>, kKinds> squares;
  squares.fill({1, 1});
  for (std::size_t i = 0; i < observations.size(); ++i)
    squares.at(observations[i].kind).push_back(std::pow(misfit(i, summary_.values(), {}), 2));
  for (std::size_t kind = 0; kind < kKinds; ++kind) scatter.at(kind) *= std::sqrt(mean(squares.at(kind)));
  summary_ = fit_constants(constants_, observations.size(), misfit, {});
}

ProcessModel ExtrusionFit::process(std::span<const double> values) const {
  Polymer polymer = prior_model_.polymer();
  for (std::size_t i = 0; i < flow_curve_members_.size(); ++i)
    polymer.viscosity.*flow_curve_members_[i] = values[i];
  ProcessModel physics(std::move(polymer), prior_model_.printer());
  for (std::size_t i = 0; i < stage_constants_.size(); ++i) {
    const auto [response, index] = stage_constants_[i];
    std::vector<double> stage_values = physics.values(response);
    stage_values[index] = values[flow_curve_members_.size() + i];
    physics.set_values(response, std::move(stage_values));
  }
  return physics;
}

HeldOutErrors compare_nozzle_models(const Polymer& polymer, const Printer& printer,
                                    const ExtrusionData& data) {
  // A chosen minimum, which leaves at least four points of a series for the fit.
  constexpr std::size_t kFewestToSplit = 5;
  ExtrusionData slow{{}, data.flow_tests, data.rheometer};
  Points fast;
  double power_squares = 0;
  for (const Points& series : split_into_series(data.sweeps)) {
    const std::size_t held = series.size() < kFewestToSplit ? 0 : series.size() / 3;
    const std::span by_speed(series);
    std::ranges::copy(by_speed.first(series.size() - held), std::back_inserter(slow.sweeps));
    std::ranges::copy(by_speed.last(held), std::back_inserter(fast));
    power_squares += power_law_squares(by_speed.first(series.size() - held), by_speed.last(held));
  }
  if (fast.empty()) return {};
  const auto error = [&](double squares) { return std::sqrt(squares / static_cast<double>(fast.size())); };
  HeldOutErrors errors{fast.size()};
  errors.by_model.resize(kNozzleModels.size());
  parallel_for(kNozzleModels.size(), [&](std::size_t k) {
    Printer variant = printer;
    variant.nozzle_model = kNozzleModels.at(k).value;
    const ProcessModel physics = ExtrusionFit(polymer, variant, slow).process();
    double squares = 0;
    for (const ExtrusionPoint& point : fast) squares += std::pow(force_at(physics, point) - point.force, 2);
    errors.by_model[k] = {std::string(kNozzleModels.at(k).name), error(squares)};
  });
  errors.by_model.emplace_back("power law", error(power_squares));
  return errors;
}

}  // namespace beadwise
