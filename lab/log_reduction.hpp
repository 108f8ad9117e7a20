#pragma once

#include <cstddef>
#include <vector>

#include "materials/records/sensor_log.hpp"

namespace beadwise {

struct LogOptions {
  double commanded_feed = kMissing;  ///< The commanded filament speed, for a log without that channel.
  /// The force sensor's reading under no load. If missing, the median before the filament first moves.
  double zero = kMissing;
  /// The low-pass filter's cutoff in Hz. If missing, a tenth of the sample rate, and 2 Hz at most.
  double cutoff = kMissing;
  double pause = 5;      ///< The shortest stop, in seconds, that separates two coupons.
  double shortest = 10;  ///< A run of fewer seconds is taken as a purge, not as a coupon.
};

/// The samples [begin, end) of a log, and their means. A value that the log cannot give is missing.
struct Stretch {
  std::size_t begin = 0, end = 0;
  double force = kMissing;
  double feed = kMissing;
  double speed_ratio = kMissing;
  double temperature = kMissing;
  double force_deviation = kMissing;  ///< The standard deviation of the filtered force.
  double steady_force = kMissing;     ///< The median force, without the first 5 s. Only for coupons.
  double steady_ratio = kMissing;     ///< The median speed ratio over the same samples.
};

/// Pearson's correlation of the force with another channel, within the coupons.
struct Correlation {
  double value = kMissing;
  /// The 95% significance level: the magnitude that two unrelated channels with the same autocorrelation
  /// would exceed only one time in 20.
  double chance = kMissing;
};

struct LogSummary {
  double zero = 0;  ///< The reading that was subtracted from the force.
  double cutoff = kMissing;
  std::vector<std::size_t> spikes;  ///< The indices of the force samples that were replaced as spikes.
  std::vector<Stretch> coupons;
  std::vector<Stretch> plateaus;  ///< Five or more seconds of steady speed, force and temperature.
  Correlation with_diameter, with_ovality;
};

struct ReducedLog {
  /// The log with its force zeroed, spikes removed, and force and feed filtered. Its findings list the
  /// corrections.
  SensorLog log;
  LogSummary summary;
};

/// Removes spikes, zeroes the force and cuts the log into coupons and plateaus. The filter is a zero-phase
/// Butterworth low-pass of order 4; means are taken before it. Pass a large log with `std::move` to avoid a
/// copy. docs/lab.md describes the steps.
ReducedLog reduce_log(SensorLog log, const LogOptions& options = {});

}  // namespace beadwise
