#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/lab/sensor_log_file.hpp"

namespace beadwise {

/// Parses the lines of a live sensor stream, any of which may be garbled. A header line may arrive at any
/// time, and names the columns as in a sensor log.
class SensorLines {
 public:
  /// `header` applies until the stream sends one. `rate`, in Hz, is the sample rate for a stream without
  /// times.
  SensorLines(std::string_view header, double rate);

  /// The reading on a line. Empty for a header, an empty line or a garbled line.
  std::optional<Reading> read(std::string_view line);
  /// The number of garbled lines so far.
  [[nodiscard]] std::size_t garbage() const { return garbage_; }

 private:
  bool take_header(const std::vector<std::string>& cells);

  std::vector<std::optional<std::pair<SensorField, Unit>>> columns_;
  double rate_;
  double time_ = 0;
  double last_clock_ = kMissing, last_length_ = kMissing;
  std::size_t garbage_ = 0;
};

}  // namespace beadwise
