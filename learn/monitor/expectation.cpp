#include "learn/monitor/expectation.hpp"

#include <algorithm>

#include "core/numeric/statistics.hpp"

namespace beadwise {
namespace {

/// The tables of force run from a sixteenth of the setting's filament speed to sixteen times it.
constexpr int kStepsEachWay = 16;
constexpr double kStepsPerDoubling = 4;

/// The 90% interval of a response that no coupon measured, as multiples of the physics at its priors. These
/// are estimates: the force is good to about a factor of two, and the speed ratio to about a tenth.
constexpr Range kUncalibratedInterval{0.9, 2};

/// The length that has been fed is uncertain by this share of it, plus a margin. Both are chosen: an encoder
/// and a drive may each be a few percent off. Larger values hide slip for longer around slow features.
constexpr double kFedRelativeUncertainty = 0.05;
constexpr double kFedMargin = 10 * kMillimetre;

/// The speed of each entry is the lower of the median and the mean over the window, as the monitor tests
/// both.
std::vector<std::array<double, 2>> feed_schedule_of(std::span<const Extrusion> beads) {
  constexpr std::size_t kWindow = 8;     // Seconds, as in the monitor's medians.
  constexpr double kLongestPrint = 1e7;  // Seconds. It bounds the memory that the schedule takes.
  if (beads.back().end > kLongestPrint)
    throw InputError({}, "the G-code would print for over 100 days", "Check its speeds");
  std::vector<double> fed_in_second(static_cast<std::size_t>(beads.back().end) + kWindow + 1);
  for (const Extrusion& bead : beads) {
    for (auto second = static_cast<std::size_t>(bead.start);
         static_cast<double>(second) < bead.end && bead.end > bead.start; ++second) {
      const auto from = static_cast<double>(second);
      fed_in_second[second] += bead.filament * (std::min(bead.end, from + 1) - std::max(bead.start, from)) /
                               (bead.end - bead.start);
    }
  }
  std::vector<std::array<double, 2>> schedule;
  double fed = 0;
  for (auto second = fed_in_second.begin(); second + kWindow < fed_in_second.end(); fed += *second++)
    schedule.push_back({fed, std::min(median({second, second + kWindow}), mean({second, kWindow}))});
  return schedule;
}

}  // namespace

Expectation::Expectation(const Model& model, const Setting& setting, std::span<const Extrusion> beads)
    : feed_(model.physics.commanded_feed(setting)) {
  if (!beads.empty()) feed_schedule_ = feed_schedule_of(beads);
  const auto predict = [&](Response response, double angle, double speed_factor) {
    Setting scaled = setting;
    scaled.speed *= speed_factor;
    if (model.space.states_angle()) scaled.angle = angle;
    const Operation operation = model.operate(scaled);
    if (model.predicts(response)) return model.predict(response, operation);
    const double value = model.physics.predict(response, operation);
    return Prediction{value, value, kUncalibratedInterval.low * value, kUncalibratedInterval.high * value};
  };
  for (int step = -kStepsEachWay; step <= kStepsEachWay; ++step) {
    const double speed_factor = std::exp2(step / kStepsPerDoubling);
    const Prediction along = predict(Response::force, 0, speed_factor);
    forces_.push_back(is_known(along.physics) ? along.physics : along.value);
    highest_forces_.push_back(
        std::max(along.high, predict(Response::force, 90 * kDegree, speed_factor).high));
  }
  for (const double angle : {0.0, 90 * kDegree})
    lowest_speed_ratio_ = std::min(lowest_speed_ratio_, predict(Response::speed_ratio, angle, 1).low);
}

double Expectation::look_up(const std::vector<double>& table, double feed) const {
  const double place = std::clamp(kStepsPerDoubling * std::log2(std::max(feed / feed_, 1e-6)) + kStepsEachWay,
                                  0.0, 2 * kStepsEachWay - 1e-9);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(table[below], table[below + 1], place - std::floor(place));
}

double Expectation::feed(double fed) const {
  if (feed_schedule_.empty()) return feed_;
  const double uncertainty = kFedRelativeUncertainty * fed + kFedMargin;
  if (fed + uncertainty > feed_schedule_.back()[0]) return 0;
  auto entry = std::ranges::lower_bound(feed_schedule_, fed - uncertainty, {},
                                        [](const auto& second) { return second[0]; });
  double lowest = (*entry)[1];
  for (; entry != feed_schedule_.end() && (*entry)[0] <= fed + uncertainty; ++entry)
    lowest = std::min(lowest, (*entry)[1]);
  return lowest;
}

}  // namespace beadwise
