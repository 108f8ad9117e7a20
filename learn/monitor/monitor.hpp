#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string_view>

#include "learn/monitor/expectation.hpp"
#include "materials/records/sensor_log.hpp"

namespace beadwise {

/// In the order in which one may take over from another.
enum class Fault : std::uint8_t { none, friction, slip, clog, run_out, dead_sensor };
inline constexpr std::array<std::string_view, 6> kFaultNames{"cleared", "friction", "slip",
                                                             "clog",    "run_out",  "dead_sensor"};

struct Alarm {
  Fault fault = Fault::none;  ///< None when the last one has cleared.
  std::string_view evidence;
  double speed_factor = kMissing;  ///< On the print speed, that would make up for it. Missing if none would.
  double time = kMissing, force = kMissing, feed = kMissing;
  Range force_band{kMissing, kMissing};
};

/// Watches a print. It compares medians over 8 s, so that spikes, retractions and layer changes pass, with
/// the model's band and then with the print's own first two minutes. docs/printing.md has the rules.
class Monitor {
 public:
  /// `zero` is the reading at no force; if missing, the one before the filament first moves.
  Monitor(Expectation expectation, double zero, double longest_pause)
      : expectation_(std::move(expectation)), zero_(zero), longest_pause_(longest_pause) {}

  std::optional<Alarm> add(Reading reading);
  [[nodiscard]] bool has_started() const { return is_known(last_moved_); }

 private:
  /// How long a channel has kept one value, and the longest that it did so while it was sound.
  struct Stillness {
    double value = kMissing, since = 0, usual = 0;
    bool has_varied = false;

    void add(double reading, double time, bool learning);
    [[nodiscard]] bool exceeds(double time, double seconds) const {
      return has_varied && time - since > std::max(seconds, 2 * usual);
    }
  };
  /// The medians of the window. The load is the force over the model's at the measured speed.
  struct State {
    double time, force, feed, commanded, load, net_feed;
  };

  [[nodiscard]] Alarm diagnose(const State& now) const;
  [[nodiscard]] double speed_factor(const State& now, double excess) const;
  /// The filament speed of a sound print.
  [[nodiscard]] double sound_feed(const State& now) const;
  void learn(const State& now);
  [[nodiscard]] double recent(double State::*member, double seconds) const;

  Expectation expectation_;
  double zero_, longest_pause_;
  std::deque<Reading> window_;
  std::deque<State> history_;  ///< Of sound feeding, one for each second.
  std::vector<double> first_shares_;
  Stillness still_force_, still_feed_;
  double fed_ = 0, last_time_ = kMissing, last_moved_ = kMissing;
  double usual_share_ = kMissing, lowest_load_ = kMissing;
  Fault active_ = Fault::none, suspected_ = Fault::none;
  double suspected_since_ = 0;
};

}  // namespace beadwise
