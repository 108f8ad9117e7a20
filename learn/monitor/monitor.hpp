#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string_view>

#include "learn/monitor/expectation.hpp"
#include "materials/records/sensor_log.hpp"

namespace beadwise {

/// In rising order of priority: an active alarm gives way only to a later fault of this list, or clears.
enum class Fault : std::uint8_t { none, friction, slip, clog, run_out, dead_sensor };
/// The name of the event that reports each `Fault`.
inline constexpr std::array<std::string_view, 6> kFaultNames{"cleared", "friction", "slip",
                                                             "clog",    "run_out",  "dead_sensor"};

/// A change in the state of a print: a fault has begun, or the last one has cleared.
struct Alarm {
  Fault fault = Fault::none;  ///< `none` if the last fault has cleared.
  std::string_view evidence;  ///< What the sensors showed, in words. It refers to static text.
  /// The factor on the print speed that would make up for the fault. Missing if slowing down would not help.
  double speed_factor = kMissing;
  double time = kMissing;
  double force = kMissing;  ///< The median of the last 8 s, less the sensor's zero.
  double feed = kMissing;   ///< The median filament speed of the last 8 s.
  /// The forces that would raise no run-out or clog, nor exceed the model's band. The lower end is missing
  /// until the print's usual force is known.
  Range force_band{kMissing, kMissing};
};

/// Detects extrusion faults in the force and filament speed of one running print.
///
/// It works on medians over 8 s, so that spikes, retractions and layer changes raise nothing, and an alarm
/// comes about 5 s or more after its fault. It compares them with the model's 90% interval and, after 20 s of
/// feeding, with what has been usual in this print. A mild fault that is there from the start is therefore
/// taken as usual.
///
/// docs/printing.md has the rules. They were developed on one printer's log (docs/validation.md), so expect
/// more false alarms on others.
class Monitor {
 public:
  /// `zero` is the reading at no force. If it is missing, the median reading before the filament first moves
  /// is taken, or 0 if it moves from the start. A stop without force that lasts `longest_pause` is a run-out.
  Monitor(Expectation expectation, double zero, double longest_pause)
      : expectation_(std::move(expectation)), zero_(zero), longest_pause_(longest_pause) {}

  /// Takes the next reading, which must have a time, a force and a filament speed, in the order of time.
  /// Returns an alarm only when the state of the print changes.
  std::optional<Alarm> add(Reading reading);
  /// Whether the filament has moved, or has been commanded to. Nothing is diagnosed before that.
  [[nodiscard]] bool has_started() const { return is_known(last_moved_); }

 private:
  /// Tracks how long a sensor has repeated exactly one value.
  struct FreezeDetector {
    double value = kMissing, since = 0;
    double longest_sound = 0;  ///< The longest time without a change while the monitor was learning.
    bool has_varied = false;   ///< A sensor that only ever gave one value and zero cannot be seen to freeze.

    void add(double reading, double time, bool learning);
    /// Whether the value has stood for `seconds`, and twice as long as it ever did in sound printing.
    [[nodiscard]] bool exceeds(double time, double seconds) const {
      return has_varied && time - since > std::max(seconds, 2 * longest_sound);
    }
  };
  /// The window of readings that ends at `time`, in summary.
  struct State {
    double time;
    double force;      ///< The median, less the sensor's zero.
    double feed;       ///< The median filament speed.
    double commanded;  ///< The commanded filament speed: from the readings, or else from the expectation.
    double load;       ///< `force` over the model's force at `feed`, or at `sound_feed` if that is faster.
    double net_feed;   ///< The mean filament speed while the drive pushes, which counts its stalls.
  };

  [[nodiscard]] Alarm diagnose(const State& now) const;
  /// The highest factor on the speed that divides the model's force by `excess`. Missing if there is none.
  [[nodiscard]] double speed_factor(const State& now, double excess) const;
  /// The filament speed that a print without faults would show at this commanded speed.
  [[nodiscard]] double sound_feed(const State& now) const;
  /// Adds a state without faults to what is usual for this print.
  void learn(const State& now);
  /// The median over the last `seconds` of `history_`. Missing while the history is too short.
  [[nodiscard]] double recent(double State::*member, double seconds) const;

  Expectation expectation_;
  double zero_, longest_pause_;
  std::deque<Reading> window_;
  std::deque<State> history_;  ///< One state for each of the last 120 s of feeding without a fault.
  std::vector<double> first_speed_ratios_;  ///< Measured over commanded speed in the first 120 such seconds.
  FreezeDetector force_freeze_, feed_freeze_;
  double fed_ = 0, last_time_ = kMissing, last_moved_ = kMissing;
  double usual_speed_ratio_ = kMissing;  ///< The median of `first_speed_ratios_`.
  double lowest_load_ = kMissing;        ///< The lowest median load that a full history has had.
  Fault active_ = Fault::none;           ///< The fault that was last reported.
  Fault suspected_ = Fault::none;        ///< The latest diagnosis, which is reported once it has lasted.
  double suspected_since_ = 0;
};

}  // namespace beadwise
