#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace beadwise {

/// Reads lines as they arrive from a pipe or a serial device. Nothing is ever written to the source.
class LiveLines {
 public:
  /// The outcome of `next`: a line was read; the wait timed out; the file or pipe ended; the device failed.
  enum class Status : std::uint8_t { line, silent, ended, disconnected };

  /// "-" is standard input. A serial device is set to `baud`, raw and without echo.
  LiveLines(const std::filesystem::path& path, unsigned baud);
  LiveLines(const LiveLines&) = delete;
  LiveLines& operator=(const LiveLines&) = delete;
  ~LiveLines();

  /// Reads a line, giving up if no byte arrives for `seconds`. A line longer than 4096 bytes is split.
  Status next(std::string& line, double seconds);

 private:
  int descriptor_;
  bool serial_ = false;
  std::string buffer_;
};

}  // namespace beadwise
