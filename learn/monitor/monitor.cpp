#include "learn/monitor/monitor.hpp"

#include <algorithm>

#include "core/numeric/statistics.hpp"

namespace beadwise {
namespace {

// The thresholds of this file are chosen, and have no published source. They were developed on
// one print's log with planted faults (docs/validation.md). A tighter threshold or a shorter time finds a
// fault sooner, and raises more false alarms. Times are in seconds.

/// The length of the medians' window. A disturbance shorter than half of it does not move them.
constexpr double kWindow = 8;
/// The window takes at most about five readings a second, and the history one state a second. Both steps are
/// a little short, so that jitter in the clock does not drop every other sample.
constexpr double kWindowStep = 0.19;
constexpr double kHistoryStep = 0.99;
/// How much feeding without a fault defines what is usual, and the least from which that is estimated.
constexpr std::size_t kLearningSeconds = 120;
constexpr std::size_t kFewestSeconds = 20;
/// The fewest readings at rest that give the force sensor's zero.
constexpr std::size_t kFewestReadingsForZero = 10;
/// Above this speed, 0.05 mm/s, the filament counts as moving.
constexpr double kMoving = 0.05 * kMillimetre;
/// How long a diagnosis must last before it is reported. A frozen sensor has had its wait, and is reported at
/// once.
constexpr double kSecondsToRaise = 1;
constexpr double kSecondsToClear = 30;

/// Clog: the load over the usual load.
constexpr double kClogLoadRatio = 1.6;

/// Friction: the median load of `kFrictionSeconds` over the lowest load, or the force over the upper end of
/// the model's 90% interval.
constexpr double kFrictionLoadRatio = 1.4;
constexpr double kFrictionSeconds = 60;
constexpr double kBandMargin = 1.25;

/// Run-out: the load over the usual load. Until that is known, half of the model's force stands in for it.
constexpr double kRunOutLoadRatio = 0.25;
constexpr double kAssumedUsualLoad = 0.5;
/// The longest stop without force while the readings themselves say that filament is commanded.
constexpr double kLongestCommandedPause = 2;

/// Slip: the filament speed over that of a sound print. A drive that skips is judged by its mean speed,
/// stalls included, against the lower threshold.
constexpr double kSlipSpeedRatio = 0.82;
constexpr double kSkippingSpeedRatio = 0.72;
/// A force above this share of the recent force has held up, so a slow filament is not due to a slow head.
constexpr double kHeldForceShare = 0.85;
/// A reading above this share of the window's force shows that the drive is pushing, and not in a travel
/// move.
constexpr double kPushingForceShare = 0.7;

/// A speed factor is advised in steps of 5%. Printing below a fifth of the speed is taken as no remedy.
constexpr int kPercentStep = 5;
constexpr int kLowestPercent = 20;

double round_down_to_step(double speed_factor) {
  constexpr int kSteps = 100 / kPercentStep;
  return std::floor(kSteps * speed_factor) / kSteps;
}

/// The median of one member over the `last` records.
template <class Records, class Member>
double median_of(const Records& records, Member member, std::size_t last = SIZE_MAX) {
  std::vector<double> values;
  for (std::size_t i = records.size() - std::min(last, records.size()); i < records.size(); ++i)
    values.push_back(records[i].*member);
  return median(values);
}

/// The median without the readings of retractions and travel moves, unless those fill half of the window.
double median_while_moving(const std::deque<Reading>& window, double Reading::*member) {
  std::vector<double> values;
  for (const Reading& reading : window) {
    if (reading.feed > kMoving) values.push_back(reading.*member);
  }
  return 2 * values.size() > window.size() ? median(values) : median_of(window, member);
}

/// The mean filament speed over the readings that move or have `least_force`: stalls count, and travel moves
/// do not.
double net_feed(const std::deque<Reading>& window, double least_force) {
  std::vector<double> feeds;
  for (const Reading& reading : window) {
    if (reading.force >= least_force || reading.feed > kMoving) feeds.push_back(reading.feed);
  }
  return std::fmax(mean(feeds), 0);
}

}  // namespace

void Monitor::FreezeDetector::add(double reading, double time, bool learning) {
  if (reading == value) return;
  if (is_known(value) && value != 0 && learning) longest_sound = std::max(longest_sound, time - since);
  has_varied = has_varied || (is_known(value) && value != 0 && reading != 0);
  value = reading;
  since = time;
}

double Monitor::recent(double State::*member, double seconds) const {
  return history_.size() < kFewestSeconds ? kMissing
                                          : median_of(history_, member, static_cast<std::size_t>(seconds));
}

double Monitor::sound_feed(const State& now) const {
  // The floor keeps a print that slips badly from its start from being learnt as usual.
  const double lowest = expectation_.lowest_speed_ratio();
  return now.commanded *
         (is_known(usual_speed_ratio_) ? std::max(usual_speed_ratio_, kSlipSpeedRatio * lowest) : lowest);
}

std::optional<Alarm> Monitor::add(Reading reading) {
  // An impossible speed is a glitch of the encoder, and the last speed stands in for it.
  if (std::abs(reading.feed) > kFastestFeed) reading.feed = window_.empty() ? 0 : window_.back().feed;
  if (is_known(last_time_)) fed_ += reading.feed * (reading.time - last_time_);
  last_time_ = reading.time;
  const bool learning = first_speed_ratios_.size() < kLearningSeconds && active_ == Fault::none;
  if (std::fmax(std::abs(reading.feed), reading.commanded_feed) > kMoving && !is_known(zero_))
    zero_ = window_.size() >= kFewestReadingsForZero ? median_of(window_, &Reading::force) : 0;
  force_freeze_.add(reading.force, reading.time, learning && is_known(last_moved_));
  feed_freeze_.add(reading.feed, reading.time, learning && is_known(last_moved_));
  if (!window_.empty() && reading.time < window_.back().time + kWindowStep) return std::nullopt;
  window_.push_back(reading);
  while (window_.front().time <= reading.time - kWindow) window_.pop_front();

  State now{reading.time, median_while_moving(window_, &Reading::force) - zero_,
            median_while_moving(window_, &Reading::feed),
            is_known(reading.commanded_feed) ? median_of(window_, &Reading::commanded_feed)
                                             : expectation_.feed(fed_)};
  now.net_feed = net_feed(window_, zero_ + kPushingForceShare * now.force);
  // A filament that runs backward, or is commanded and stands, must also start the diagnosis.
  const bool should_move =
      now.feed < -kMoving || (is_known(reading.commanded_feed) && now.commanded > kMoving);
  if ((now.feed > kMoving || (should_move && !has_started())) &&
      reading.time - window_.front().time > kWindow / 2)
    last_moved_ = now.time;
  if (!has_started()) return std::nullopt;
  // A clog also stops the filament, so the force is compared with the model's at no less than the sound
  // speed.
  now.load = now.force / expectation_.force(std::max(now.feed, sound_feed(now)));

  Alarm alarm = diagnose(now);
  if (alarm.fault != suspected_) suspected_since_ = now.time;
  suspected_ = alarm.fault;
  if (alarm.fault == Fault::none && active_ == Fault::none && now.feed > kMoving) learn(now);
  const double hold = alarm.fault == Fault::none          ? kSecondsToClear
                      : alarm.fault == Fault::dead_sensor ? 0
                                                          : kSecondsToRaise;
  if (now.time - suspected_since_ < hold || alarm.fault == active_ ||
      (alarm.fault != Fault::none && alarm.fault < active_))
    return std::nullopt;
  active_ = alarm.fault;
  alarm.time = now.time;
  alarm.force = now.force;
  alarm.feed = now.feed;
  const double usual_force =
      recent(&State::load, kLearningSeconds) * expectation_.force(std::max(now.feed, sound_feed(now)));
  alarm.force_band = {kRunOutLoadRatio * usual_force,
                      std::fmin(kClogLoadRatio * usual_force,
                                kBandMargin * expectation_.highest_force(std::max(now.feed, now.commanded)))};
  return alarm;
}

void Monitor::learn(const State& now) {
  if (!history_.empty() && now.time < history_.back().time + kHistoryStep) return;
  history_.push_back(now);
  if (history_.size() > kLearningSeconds) history_.pop_front();
  if (history_.size() == kLearningSeconds)
    lowest_load_ = std::fmin(lowest_load_, recent(&State::load, kLearningSeconds));
  if (first_speed_ratios_.size() >= kLearningSeconds) return;
  first_speed_ratios_.push_back(std::min(now.feed / now.commanded, 1.0));
  if (first_speed_ratios_.size() >= kFewestSeconds) usual_speed_ratio_ = median(first_speed_ratios_);
}

double Monitor::speed_factor(const State& now, double excess) const {
  const double feed = std::max(now.feed, now.commanded);
  for (int percent = 100 - kPercentStep; percent >= kLowestPercent; percent -= kPercentStep) {
    if (excess * expectation_.force(feed * percent / 100) <= expectation_.force(feed)) return percent / 100.0;
  }
  return kMissing;
}

Alarm Monitor::diagnose(const State& now) const {
  const double usual_load = recent(&State::load, kLearningSeconds);
  const double excess = now.load / usual_load;
  const bool moving = now.feed > kMoving;
  const bool force_is_gone =
      now.load < kRunOutLoadRatio * (is_known(usual_load) ? usual_load : kAssumedUsualLoad);
  if (force_is_gone && moving) return {Fault::run_out, "the force is gone while the filament moves"};
  if (force_is_gone) {
    const bool commanded = is_known(window_.back().commanded_feed) || expectation_.follows_path();
    const double pause = is_known(window_.back().commanded_feed) ? kLongestCommandedPause : longest_pause_;
    if (now.commanded <= kMoving || now.time - last_moved_ < pause) return {};
    return {Fault::run_out, commanded ? "force and speed are gone while filament is commanded"
                                      : "force and speed are gone; the print may also have ended"};
  }
  const auto is_frozen = [&](double seconds) {
    return moving && (force_freeze_.exceeds(now.time, seconds) ||
                      (feed_freeze_.value != 0 && feed_freeze_.exceeds(now.time, seconds)));
  };
  if (is_frozen(kWindow))
    return {Fault::dead_sensor, force_freeze_.exceeds(now.time, kWindow) ? "the force reading is frozen"
                                                                         : "the speed reading is frozen"};
  // A reading that may be freezing is no evidence for or against another fault.
  if (is_frozen(kWindow / 4)) return {active_};
  if (excess > kClogLoadRatio) return {Fault::clog, "the force has jumped", speed_factor(now, excess)};

  const double speed_ratio = std::max(now.feed, now.net_feed) / sound_feed(now);
  if (now.commanded > kMoving && speed_ratio < kSlipSpeedRatio) {
    // When the head slows down the force falls too, so then only a long shortfall counts.
    const bool force_holds = now.force > kHeldForceShare * recent(&State::force, kFewestSeconds);
    if (force_holds || recent(&State::feed, kFewestSeconds) < kSlipSpeedRatio * sound_feed(now) ||
        now.time - last_moved_ > longest_pause_ || active_ == Fault::slip)
      return {Fault::slip, "the filament is slower than commanded",
              moving ? round_down_to_step(speed_ratio) : kMissing};
  }
  if (const double net_ratio = recent(&State::net_feed, 2 * kFewestSeconds) / sound_feed(now);
      history_.size() >= 2 * kFewestSeconds && now.commanded > kMoving && net_ratio < kSkippingSpeedRatio &&
      (active_ != Fault::slip || now.net_feed < kSlipSpeedRatio * sound_feed(now)))
    return {Fault::slip, "the filament stalls or kicks back",
            std::max(round_down_to_step(net_ratio), kLowestPercent / 100.0)};
  if (const double rise = recent(&State::load, kFrictionSeconds) / lowest_load_;
      rise > kFrictionLoadRatio && now.load > kFrictionLoadRatio * lowest_load_)
    return {Fault::friction, "the force has crept up", speed_factor(now, rise)};
  const double highest = expectation_.highest_force(std::max(now.feed, now.commanded));
  if (std::min(recent(&State::force, kFewestSeconds), now.force) > kBandMargin * highest)
    return {Fault::friction, "the force is above the model's band", speed_factor(now, now.force / highest)};
  return {};
}

}  // namespace beadwise
