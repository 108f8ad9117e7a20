#include "learn/monitor/monitor.hpp"

#include <algorithm>

#include "core/numeric/statistics.hpp"

namespace beadwise {
namespace {

constexpr double kWindow = 8;
constexpr double kTick = 0.19;
constexpr std::size_t kLearningSeconds = 120;
constexpr std::size_t kFewestSeconds = 20;
constexpr double kMoving = 0.05 * kMillimetre;

constexpr double kClog = 1.6;
constexpr double kFriction = 1.4;
constexpr double kBeyondBand = 1.25;
constexpr double kRunOut = 0.25;
constexpr double kSlip = 0.82;
constexpr double kSkipping = 0.72;

template <class Records, class Member>
double median_of(const Records& records, Member member, std::size_t last = SIZE_MAX) {
  std::vector<double> values;
  for (std::size_t i = records.size() - std::min(last, records.size()); i < records.size(); ++i)
    values.push_back(records[i].*member);
  return median(values);
}

/// Retractions and travel are left out, unless they take most of the window.
double median_while_moving(const std::deque<Reading>& window, double Reading::*member) {
  std::vector<double> values;
  for (const Reading& reading : window) {
    if (reading.feed > kMoving) values.push_back(reading.*member);
  }
  return 2 * values.size() > window.size() ? median(values) : median_of(window, member);
}

/// The mean speed while the drive pushes, so with its stalls and without travel.
double net_feed(const std::deque<Reading>& window, double least_force) {
  std::vector<double> feeds;
  for (const Reading& reading : window) {
    if (reading.force >= least_force || reading.feed > kMoving) feeds.push_back(reading.feed);
  }
  return std::fmax(mean(feeds), 0);
}

}  // namespace

void Monitor::Stillness::add(double reading, double time, bool learning) {
  if (reading == value) return;
  if (is_known(value) && value != 0 && learning) usual = std::max(usual, time - since);
  has_varied = has_varied || (is_known(value) && value != 0 && reading != 0);
  value = reading;
  since = time;
}

double Monitor::recent(double State::*member, double seconds) const {
  return history_.size() < kFewestSeconds ? kMissing
                                          : median_of(history_, member, static_cast<std::size_t>(seconds));
}

double Monitor::sound_feed(const State& now) const {
  const double lowest = expectation_.lowest_share();
  return now.commanded * (is_known(usual_share_) ? std::max(usual_share_, kSlip * lowest) : lowest);
}

std::optional<Alarm> Monitor::add(Reading reading) {
  if (std::abs(reading.feed) > kFastestFeed) reading.feed = window_.empty() ? 0 : window_.back().feed;
  if (is_known(last_time_)) fed_ += reading.feed * (reading.time - last_time_);
  last_time_ = reading.time;
  const bool learning = first_shares_.size() < kLearningSeconds && active_ == Fault::none;
  if (std::fmax(std::abs(reading.feed), reading.commanded_feed) > kMoving && !is_known(zero_))
    zero_ = window_.size() >= 10 ? median_of(window_, &Reading::force) : 0;
  still_force_.add(reading.force, reading.time, learning && is_known(last_moved_));
  still_feed_.add(reading.feed, reading.time, learning && is_known(last_moved_));
  if (!window_.empty() && reading.time < window_.back().time + kTick) return std::nullopt;
  window_.push_back(reading);
  while (window_.front().time <= reading.time - kWindow) window_.pop_front();

  State now{reading.time, median_while_moving(window_, &Reading::force) - zero_,
            median_while_moving(window_, &Reading::feed),
            is_known(reading.commanded_feed) ? median_of(window_, &Reading::commanded_feed)
                                             : expectation_.feed(fed_)};
  now.net_feed = net_feed(window_, zero_ + 0.7 * now.force);
  const bool should_move =
      now.feed < -kMoving || (is_known(reading.commanded_feed) && now.commanded > kMoving);
  if ((now.feed > kMoving || (should_move && !has_started())) &&
      reading.time - window_.front().time > kWindow / 2)
    last_moved_ = now.time;
  if (!has_started()) return std::nullopt;
  // A clog also stops the filament, and the force is then set against that of the commanded speed.
  now.load = now.force / expectation_.force(std::max(now.feed, sound_feed(now)));

  Alarm alarm = diagnose(now);
  if (alarm.fault != suspected_) suspected_since_ = now.time;
  suspected_ = alarm.fault;
  if (alarm.fault == Fault::none && active_ == Fault::none && now.feed > kMoving) learn(now);
  const double hold = alarm.fault == Fault::none ? 30 : alarm.fault == Fault::dead_sensor ? 0 : 1;
  if (now.time - suspected_since_ < hold || alarm.fault == active_ ||
      (alarm.fault != Fault::none && alarm.fault < active_))
    return std::nullopt;
  active_ = alarm.fault;
  alarm.time = now.time;
  alarm.force = now.force;
  alarm.feed = now.feed;
  const double usual =
      recent(&State::load, kLearningSeconds) * expectation_.force(std::max(now.feed, sound_feed(now)));
  alarm.force_band = {
      kRunOut * usual,
      std::fmin(kClog * usual, kBeyondBand * expectation_.highest_force(std::max(now.feed, now.commanded)))};
  return alarm;
}

void Monitor::learn(const State& now) {
  if (!history_.empty() && now.time < history_.back().time + 0.99) return;
  history_.push_back(now);
  if (history_.size() > kLearningSeconds) history_.pop_front();
  if (history_.size() == kLearningSeconds)
    lowest_load_ = std::fmin(lowest_load_, recent(&State::load, kLearningSeconds));
  if (first_shares_.size() >= kLearningSeconds) return;
  first_shares_.push_back(std::min(now.feed / now.commanded, 1.0));
  if (first_shares_.size() >= kFewestSeconds) usual_share_ = median(first_shares_);
}

double Monitor::speed_factor(const State& now, double excess) const {
  const double feed = std::max(now.feed, now.commanded);
  for (int percent = 95; percent >= 20; percent -= 5) {
    if (excess * expectation_.force(feed * percent / 100) <= expectation_.force(feed)) return percent / 100.0;
  }
  return kMissing;
}

Alarm Monitor::diagnose(const State& now) const {
  const double usual_load = recent(&State::load, kLearningSeconds);
  const double excess = now.load / usual_load;
  const bool moving = now.feed > kMoving;
  const bool slack = now.load < kRunOut * (is_known(usual_load) ? usual_load : 0.5);
  if (slack && moving) return {Fault::run_out, "the force is gone while the filament moves"};
  if (slack) {
    const bool commanded = is_known(window_.back().commanded_feed) || expectation_.follows_path();
    const double pause = is_known(window_.back().commanded_feed) ? 2 : longest_pause_;
    if (now.commanded <= kMoving || now.time - last_moved_ < pause) return {};
    return {Fault::run_out, commanded ? "force and speed are gone while filament is commanded"
                                      : "force and speed are gone; the print may also have ended"};
  }
  const auto is_frozen = [&](double seconds) {
    return moving && (still_force_.exceeds(now.time, seconds) ||
                      (still_feed_.value != 0 && still_feed_.exceeds(now.time, seconds)));
  };
  if (is_frozen(kWindow))
    return {Fault::dead_sensor, still_force_.exceeds(now.time, kWindow) ? "the force reading is frozen"
                                                                        : "the speed reading is frozen"};
  if (is_frozen(kWindow / 4)) return {active_};
  if (excess > kClog) return {Fault::clog, "the force has jumped", speed_factor(now, excess)};

  const double share = std::max(now.feed, now.net_feed) / sound_feed(now);
  if (now.commanded > kMoving && share < kSlip) {
    // When the head slows down the force falls too, so then only a long shortfall counts.
    const bool pushing = now.force > 0.85 * recent(&State::force, kFewestSeconds);
    if (pushing || recent(&State::feed, kFewestSeconds) < kSlip * sound_feed(now) ||
        now.time - last_moved_ > longest_pause_ || active_ == Fault::slip)
      return {Fault::slip, "the filament is slower than commanded",
              moving ? std::floor(20 * share) / 20 : kMissing};
  }
  if (const double net = recent(&State::net_feed, 2 * kFewestSeconds) / sound_feed(now);
      history_.size() >= 2 * kFewestSeconds && now.commanded > kMoving && net < kSkipping &&
      (active_ != Fault::slip || now.net_feed < kSlip * sound_feed(now)))
    return {Fault::slip, "the filament stalls or kicks back", std::max(std::floor(20 * net) / 20, 0.2)};
  if (const double rise = recent(&State::load, 60) / lowest_load_;
      rise > kFriction && now.load > kFriction * lowest_load_)
    return {Fault::friction, "the force has crept up", speed_factor(now, rise)};
  const double highest = expectation_.highest_force(std::max(now.feed, now.commanded));
  if (std::min(recent(&State::force, kFewestSeconds), now.force) > kBeyondBand * highest)
    return {Fault::friction, "the force is above the model's band", speed_factor(now, now.force / highest)};
  return {};
}

}  // namespace beadwise
