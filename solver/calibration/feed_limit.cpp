#include "solver/calibration/feed_limit.hpp"

#include <algorithm>

#include "core/numeric/statistics.hpp"
#include "solver/calibration/extrusion_fit.hpp"
#include "solver/process/filament_heat.hpp"

namespace beadwise {
namespace {

/// The lowest filament speed at which `exceeded` holds, by a geometric scan and then bisection.
template <class Exceeded>
double first_speed(const Exceeded& exceeded) {
  // The range of the scan, in m/s, and its chosen step. A larger step is faster but may skip a narrow
  // crossing.
  constexpr double kSlowest = 1e-5;
  constexpr double kFastest = 0.2;
  constexpr double kStride = 1.2;
  constexpr int kBisections = 24;
  double high = kSlowest;
  while (high < kFastest && !exceeded(high)) high *= kStride;
  if (high >= kFastest) return kFastest;
  double low = high / kStride;
  for (int halving = 0; halving < kBisections; ++halving)
    (exceeded((low + high) / 2) ? high : low) = (low + high) / 2;
  return low;
}

}  // namespace

std::array<double, 3> feed_limits(const ProcessModel& physics, double nozzle, double temperature,
                                  double free_length) {
  // Slip counts as a limit once the drive delivers less than this chosen share of its slip-free feed.
  constexpr double kLeastDeliveredShare = 0.9;
  const Polymer& polymer = physics.polymer();
  const Printer& printer = physics.printer();
  const auto at = [&](double feed) { return extruding(physics, nozzle, temperature, feed); };
  const double melted_lag =
      (temperature - polymer.softening_temperature) / (temperature - printer.inlet_temperature);
  const double buckling_load = std::pow(std::numbers::pi, 3) * polymer.modulus *
                               std::pow(printer.filament_diameter, 4) / (64 * free_length * free_length);
  const double full_ratio = physics.value(Response::speed_ratio, "feed_gain");
  const double stall_force = physics.value(Response::force, "stall_force");
  return {
      first_speed([&](double feed) { return core_temperature_lag(at(feed).fourier(feed)) > melted_lag; }),
      first_speed([&](double feed) {
        const Operation operation = at(feed);
        return operation.expected_ratio < kLeastDeliveredShare * full_ratio ||
               operation.required_force > stall_force;
      }),
      first_speed([&](double feed) { return physics.predict(Response::force, at(feed)) > buckling_load; })};
}

FeedLimit greatest_feed(const ExtrusionFit& fit, double nozzle, double temperature, double free_length,
                        double delivered) {
  const auto limits_at = [&](const ProcessModel& physics) {
    auto speeds = feed_limits(physics, nozzle, temperature, free_length);
    speeds[1] = std::max(speeds[1], delivered);
    return speeds;
  };
  const auto limits = limits_at(fit.process());
  const auto cause = static_cast<std::size_t>(std::ranges::min_element(limits) - limits.begin());
  // The interval is by the delta method on the logarithm of the limit.
  constexpr double kStep = 1e-3;  // In standard deviations of the prior.
  std::vector<double> slopes;
  slopes.reserve(fit.constants().size());
  for (std::size_t k = 0; k < fit.constants().size(); ++k) {
    std::vector<double> values = fit.summary().values();
    const double step = kStep * fit.constants()[k].step_at(values[k]);
    values[k] += step;
    slopes.push_back(std::log(limits_at(fit.process(values)).at(cause) / limits.at(cause)) / step);
  }
  double variance = 0;
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    for (std::size_t j = 0; j < slopes.size(); ++j)
      variance += slopes[i] *
                  fit.summary().covariance(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(j)) *
                  slopes[j];
  }
  const double factor = variance > 0 ? std::exp(normal_quantile(0.95) * std::sqrt(variance)) : kMissing;
  return {limits.at(cause), cause, {limits.at(cause) / factor, limits.at(cause) * factor}};
}

}  // namespace beadwise
