#include "learn/monitor/expectation.hpp"

#include <algorithm>

#include "core/numeric/statistics.hpp"

namespace beadwise {
namespace {

/// The tables run from a sixteenth of the setting's filament speed to sixteen times it.
constexpr int kStepsEachWay = 16;
constexpr double kStepsPerDoubling = 4;

std::vector<std::array<double, 2>> stretches_of(std::span<const Extrusion> beads) {
  constexpr std::size_t kWindow = 8;
  constexpr double kLongestPrint = 1e7;
  if (beads.back().end > kLongestPrint)
    throw InputError({}, "the G-code would print for over 100 days", "Check its speeds");
  std::vector<double> seconds(static_cast<std::size_t>(beads.back().end) + kWindow + 1);
  for (const Extrusion& bead : beads) {
    for (auto second = static_cast<std::size_t>(bead.start);
         static_cast<double>(second) < bead.end && bead.end > bead.start; ++second) {
      const auto from = static_cast<double>(second);
      seconds[second] += bead.filament * (std::min(bead.end, from + 1) - std::max(bead.start, from)) /
                         (bead.end - bead.start);
    }
  }
  std::vector<std::array<double, 2>> stretches;
  double fed = 0;
  for (auto second = seconds.begin(); second + kWindow < seconds.end(); fed += *second++)
    stretches.push_back({fed, std::min(median({second, second + kWindow}), mean({second, kWindow}))});
  return stretches;
}

}  // namespace

Expectation::Expectation(const Model& model, const Setting& setting, std::span<const Extrusion> beads)
    : feed_(model.physics.commanded_feed(setting)) {
  if (!beads.empty()) stretches_ = stretches_of(beads);
  const auto predict = [&](Response response, double angle, double factor) {
    Setting own = setting;
    own.speed *= factor;
    if (model.space.states_angle()) own.angle = angle;
    const Operation operation = model.operate(own);
    if (model.predicts(response)) return model.predict(response, operation);
    // Without coupons that measured it, the physics at its priors is good to about a factor of two in force.
    const double value = model.physics.predict(response, operation);
    return Prediction{value, value, 0.9 * value, 2 * value};
  };
  for (int step = -kStepsEachWay; step <= kStepsEachWay; ++step) {
    const double factor = std::exp2(step / kStepsPerDoubling);
    const Prediction along = predict(Response::force, 0, factor);
    forces_.push_back(is_known(along.physics) ? along.physics : along.value);
    highest_.push_back(std::max(along.high, predict(Response::force, 90 * kDegree, factor).high));
  }
  for (const double angle : {0.0, 90 * kDegree})
    lowest_share_ = std::min(lowest_share_, predict(Response::speed_ratio, angle, 1).low);
}

double Expectation::look_up(const std::vector<double>& table, double feed) const {
  const double place = std::clamp(kStepsPerDoubling * std::log2(std::max(feed / feed_, 1e-6)) + kStepsEachWay,
                                  0.0, 2 * kStepsEachWay - 1e-9);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(table[below], table[below + 1], place - std::floor(place));
}

double Expectation::feed(double fed) const {
  if (stretches_.empty()) return feed_;
  // An encoder and a drive may each be a few percent off.
  const double doubt = 0.05 * fed + 10 * kMillimetre;
  if (fed + doubt > stretches_.back()[0]) return 0;
  auto stretch =
      std::ranges::lower_bound(stretches_, fed - doubt, {}, [](const auto& own) { return own[0]; });
  double lowest = (*stretch)[1];
  for (; stretch != stretches_.end() && (*stretch)[0] <= fed + doubt; ++stretch)
    lowest = std::min(lowest, (*stretch)[1]);
  return lowest;
}

}  // namespace beadwise
