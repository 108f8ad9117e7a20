#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/number.hpp"

namespace beadwise {

/// A printer's sensors, sampled at a steady rate. A channel that the log lacks is empty.
struct SensorLog {
  std::string source;
  double rate = kMissing;  ///< Samples per second.
  /// One value for each sample. `feed` and `commanded_feed` are filament speeds, `slip` is the share of the
  /// commanded speed that is lost, and `diameter` and `ovality` are those of the filament.
  std::vector<double> time, force, feed, commanded_feed, slip, temperature, diameter, ovality;
  std::vector<Finding> findings;

  /// Refuses a log without a force or a sample rate, or whose channels differ in length.
  void require_consistent() const;
  /// Refuses a log without a filament speed or length.
  void require_feed() const;
  /// The time of a sample since the first sample.
  [[nodiscard]] double time_at(std::size_t sample) const {
    return time.empty() ? static_cast<double>(sample) / rate : time[sample] - time[0];
  }
};

/// A filament speed above this, in m/s, is taken as a sensor glitch. It is a chosen, generous limit.
inline constexpr double kFastestFeed = 0.2;

/// One sample of a printer's sensors. A value that they do not report is missing.
struct Reading {
  double time = kMissing, force = kMissing, feed = kMissing, commanded_feed = kMissing;
};

}  // namespace beadwise
