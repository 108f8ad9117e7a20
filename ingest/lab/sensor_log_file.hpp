#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/tables/column_table.hpp"
#include "materials/records/sensor_log.hpp"

namespace beadwise {

/// The fields of a sensor log, as indices into `sensor_columns`.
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

/// The seconds since midnight in a time stamp such as "2027-01-03 14:05:09.2", or `kMissing`. The date is
/// ignored, and a time with one colon is read as minutes and seconds.
double clock_seconds(std::string_view text);

/// Reads a sensor log. `rate`, in Hz, is the sample rate for a log without times. An encoder's length is
/// differentiated to a speed. An empty or unreadable cell takes the previous reading, and is reported.
SensorLog read_sensor_log(const std::filesystem::path& path, const TableOptions& options,
                          double rate = kMissing);

}  // namespace beadwise
