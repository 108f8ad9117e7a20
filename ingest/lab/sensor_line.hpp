#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/lab/sensor_log_file.hpp"

namespace beadwise {

/// Reads a live stream, in which any line may be garbage. A header, at any time, names the columns as in a
/// log.
class SensorLines {
 public:
  /// `header` holds until the stream sends one. `rate` is for a stream without times.
  SensorLines(std::string_view header, double rate);

  /// Empty for a header, an empty line and garbage.
  std::optional<Reading> read(std::string_view line);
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
