#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/tables/column_table.hpp"
#include "materials/records/sensor_log.hpp"

namespace beadwise {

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
