#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace beadwise {

/// Lines as they arrive from a pipe or a serial device. Nothing is ever written to it.
class LiveLines {
 public:
  enum class Status : std::uint8_t { line, silent, ended, disconnected };

  /// "-" is standard input. A serial device is set to `baud`, raw and without echo.
  LiveLines(const std::filesystem::path& path, unsigned baud);
  LiveLines(const LiveLines&) = delete;
  LiveLines& operator=(const LiveLines&) = delete;
  ~LiveLines();

  /// Waits up to `seconds`. A line is cut after 4096 bytes.
  Status next(std::string& line, double seconds);

 private:
  int descriptor_;
  bool serial_ = false;
  std::string buffer_;
};

}  // namespace beadwise
