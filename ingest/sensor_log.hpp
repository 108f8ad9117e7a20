#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ingest/column_table.hpp"

namespace beadwise {

/// A printer's sensors, sampled at a steady rate. A channel that the log lacks is empty.
struct SensorLog {
  std::string source;
  double rate = kMissing;  ///< Samples per second.
  std::vector<double> time, force, feed, commanded_feed, slip, temperature, diameter, ovality;
  std::vector<Finding> findings;

  /// Refuses a log without a filament speed or length.
  void require_feed() const;
  /// Since the first sample.
  [[nodiscard]] double time_at(std::size_t sample) const {
    return time.empty() ? static_cast<double>(sample) / rate : time[sample] - time[0];
  }
};

/// No filament moves faster: such a reading is a glitch.
inline constexpr double kFastestFeed = 0.2;

enum SensorField : std::uint8_t {
  kSensorTime,
  kSensorForce,
  kSensorFeed,
  kSensorLength,
  kSensorCommand,
  kSensorSlip,
  kSensorTemperature,
  kSensorDiameter,
  kSensorOvality,
};
std::span<const ColumnSpec> sensor_columns();

/// The seconds of a time of day, as in "2027-01-03 14:05:09.2", or `kMissing`.
double clock_seconds(std::string_view text);

/// `rate` is for a log without times. An encoder's length becomes a speed. An empty or unreadable cell holds
/// the reading before it, and is reported.
SensorLog read_sensor_log(const std::filesystem::path& path, const TableOptions& options,
                          double rate = kMissing);

}  // namespace beadwise
