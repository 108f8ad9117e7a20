#pragma once

#include <cstddef>
#include <vector>

#include "materials/records/sensor_log.hpp"

namespace beadwise {

struct LogOptions {
  double commanded_feed = kMissing;  ///< For a log without that channel.
  double zero = kMissing;  ///< The reading at no force. Missing: the reading before the filament first moves.
  double cutoff = kMissing;  ///< Of the filter, in Hz. Missing: a tenth of the sample rate, and 2 Hz at most.
  double pause = 5;          ///< The shortest stop, in seconds, that parts two coupons.
  double shortest = 10;      ///< A shorter run is a purge, and no coupon.
};

/// Consecutive samples, and their means. What the log cannot tell is missing.
struct Stretch {
  std::size_t begin = 0, end = 0;
  double force = kMissing;
  double feed = kMissing;
  double speed_ratio = kMissing;
  double temperature = kMissing;
  double force_deviation = kMissing;  ///< Of the filtered force.
  double steady_force = kMissing;     ///< Medians without the first 5 s.
  double steady_ratio = kMissing;
};

/// Between the force and another channel, within the coupons.
struct Correlation {
  double value = kMissing;
  double chance = kMissing;  ///< What two unrelated channels as slow as these stay below, 19 times in 20.
};

struct LogSummary {
  double zero = 0;
  double cutoff = kMissing;
  std::vector<std::size_t> spikes;  ///< Samples of the force.
  std::vector<Stretch> coupons;
  std::vector<Stretch> plateaus;  ///< Five or more seconds of steady speed, force and temperature.
  Correlation with_diameter, with_ovality;
};

struct ReducedLog {
  /// Zeroed and without spikes. Its force and feed are filtered, and its findings say what was done to it.
  SensorLog log;
  LogSummary summary;
};

/// Removes spikes, zeroes the force and cuts the log into coupons and plateaus. The filter is a zero-phase
/// Butterworth low-pass of order 4. Move a large log in to save its copy.
ReducedLog reduce_log(SensorLog log, const LogOptions& options = {});

}  // namespace beadwise
