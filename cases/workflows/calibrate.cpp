#include "cases/workflows/calibrate.hpp"

#include <fmt/core.h>

#include "core/numeric/statistics.hpp"

namespace beadwise {
namespace {

void require_possible(const ExtrusionData& data) {
  const auto require_positive = [](const char* tests, std::initializer_list<double> values) {
    if (!std::ranges::all_of(values, [](double value) { return value > 0 && std::isfinite(value); }))
      throw ParameterError(tests, "has a point with a value that is missing or not positive",
                           "Correct the point, or remove it");
  };
  for (const ExtrusionPoint& point : data.sweeps) {
    require_positive("sweeps", {point.temperature, point.nozzle, point.feed, point.force});
    beadwise::require_possible(Setting{.nozzle = point.nozzle, .temperature = point.temperature});
  }
  for (const std::vector<ExtrusionPoint>& test : data.flow_tests) {
    if (test.empty()) throw ParameterError("flow_tests", "has a test without points", "Remove it");
    for (const ExtrusionPoint& point : test)
      require_positive("flow_tests", {point.temperature, point.nozzle, point.commanded_flow, point.mass});
  }
  for (const RheometerPoint& point : data.rheometer)
    require_positive("rheometer", {point.temperature, point.rate, point.viscosity});
}

/// Turns a power law into the Cross law with the same viscosity at high shear rates. A rheometer also
/// measures the plateau at low rates, which a power law lacks.
Polymer with_plateau(Polymer polymer) {
  constexpr double kStartingRelaxationTime = 0.05;  // Seconds. A chosen start, which the fit adjusts.
  Viscosity& curve = polymer.viscosity;
  if (curve.law != ViscosityLaw::power_law) return polymer;
  curve.law = ViscosityLaw::cross;
  curve.relaxation_time = kStartingRelaxationTime;
  curve.viscosity *= std::pow(kStartingRelaxationTime, 1 - curve.flow_index);
  return polymer;
}

std::vector<CalibratedConstant> constants_of(const ExtrusionFit& fit) {
  std::vector<CalibratedConstant> constants;
  for (std::size_t k = 0; k < fit.constants().size(); ++k) {
    const Constant& constant = fit.constants()[k];
    const Estimate& estimate = fit.summary().estimates[k];
    const auto at = [&](double standard_errors) {
      const double score = constant.score_of(estimate.value) +
                           standard_errors * estimate.standard_error / constant.step_at(estimate.value);
      return std::clamp(constant.value_at(score), constant.bounds.low, constant.bounds.high);
    };
    constants.push_back(
        {constant, at(0), at(normal_quantile(0.05)), at(normal_quantile(0.95)), estimate.determined});
  }
  return constants;
}

std::vector<SeriesFeedLimit> feed_limits_of(const ExtrusionFit& fit, const ExtrusionData& data,
                                            double free_length) {
  // The drive counts as not slipping while it delivers this share of the commanded feed. It is the threshold
  // that solver/calibration/feed_limit.cpp uses.
  constexpr double kWithoutSlip = 0.9;
  std::vector<ExtrusionPoint> all = data.sweeps;
  for (const std::vector<ExtrusionPoint>& test : data.flow_tests)
    all.insert(all.end(), test.begin(), test.end());
  const double area = fit.process().printer().filament_area();
  std::vector<SeriesFeedLimit> limits;
  for (const std::vector<ExtrusionPoint>& series : split_into_series(all)) {
    double fastest = 0;
    double delivered = 0;
    for (const ExtrusionPoint& point : series) {
      fastest = std::fmax(fastest, std::fmax(point.feed, point.commanded_flow / area));
      if (!(point.feed < kWithoutSlip * point.commanded_feed)) delivered = std::fmax(delivered, point.feed);
    }
    const FeedLimit limit =
        greatest_feed(fit, series[0].nozzle, temperature_of(series), free_length, delivered);
    limits.push_back({series[0].nozzle, temperature_of(series), limit, limit.speed >= fastest});
  }
  return limits;
}

}  // namespace

std::vector<ExtrusionPoint> extrusion_points_of(const ReducedLog& reduced, const ExtrusionPoint& common) {
  const SensorLog& log = reduced.log;
  if (!is_known(common.nozzle)) throw MissingParameter("nozzle", "a log does not state it");
  if (log.temperature.empty() && !is_known(common.temperature))
    throw MissingParameter("temperature", "the log does not state it");
  if (log.feed.empty() && log.commanded_feed.empty() && !is_known(common.commanded_feed))
    throw MissingParameter("commanded_speed", "the log has no speed");
  std::vector<ExtrusionPoint> points;
  for (const Stretch& plateau : reduced.summary.plateaus) {
    const double commanded = log.commanded_feed.empty()
                                 ? common.commanded_feed
                                 : log.commanded_feed[(plateau.begin + plateau.end) / 2];
    const double feed = is_known(plateau.feed) ? plateau.feed : commanded;
    const double temperature = log.temperature.empty() ? common.temperature : plateau.temperature;
    if (plateau.force > 0 && feed > 0 && kPossibleTemperature.contains(temperature))
      points.push_back({temperature, common.nozzle, feed, plateau.force, plateau.feed / plateau.speed_ratio});
  }
  return points;
}

PolymerCalibration calibrate_polymer(ExtrusionData data, const Polymer& polymer,
                                     const CalibrationOptions& options) {
  require_possible(polymer);
  require_possible(options.printer);
  require_possible(data);
  std::vector<Finding> findings;
  screen_stalled(data.sweeps, findings);
  if (data.sweeps.empty() && data.flow_tests.empty() && data.rheometer.empty())
    throw ParameterError("sweeps", "have no steady point at which the force rises with speed",
                         "Check them with `beadwise sensor`");
  StepCounter steps(options.progress, "Calibrating", 2);
  const Polymer start = data.rheometer.empty() ? polymer : with_plateau(polymer);
  const ExtrusionFit fit(start, options.printer, data);
  steps.advance();
  const HeldOutErrors held_out = compare_nozzle_models(start, options.printer, data);
  steps.advance();

  Polymer calibrated = fit.process().calibrated_polymer();
  if (!options.name.empty()) calibrated.name = options.name;
  calibrated.description =
      fmt::format("{}, with its flow curve and hot end calibrated on {}", start.name, describe(data));
  calibrated.sources["viscosity"] = data.rheometer.empty() ? "predicted: fitted to extrusion tests"
                                                           : "measured: fitted to the rheometer's curves";
  calibrated.sources["constants"] = "predicted: fitted to extrusion tests";
  std::vector<SeriesFeedLimit> limits = feed_limits_of(fit, data, options.free_length);
  return {std::move(data),   fit,      std::move(calibrated), constants_of(fit),
          std::move(limits), held_out, std::move(findings)};
}

std::string describe(const ExtrusionData& data) {
  return fmt::format("{} of sweeps, {} and {} of a rheometer", count_of(data.sweeps.size(), "point"),
                     count_of(data.flow_tests.size(), "flow test"), count_of(data.rheometer.size(), "point"));
}

}  // namespace beadwise
