#include "io/live_lines.hpp"

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "core/error.hpp"

namespace beadwise {
namespace {

speed_t speed_code(unsigned baud) {
  constexpr std::array<std::pair<unsigned, speed_t>, 10> kSpeeds{{{9600, B9600},
                                                                  {19200, B19200},
                                                                  {38400, B38400},
                                                                  {57600, B57600},
                                                                  {115200, B115200},
                                                                  {230400, B230400},
                                                                  {460800, B460800},
                                                                  {500000, B500000},
                                                                  {921600, B921600},
                                                                  {1000000, B1000000}}};
  for (const auto& [rate, code] : kSpeeds) {
    if (rate == baud) return code;
  }
  throw ParameterError("baud", "is not a standard rate", "Give one from 9600 to 1000000, such as 115200");
}

}  // namespace

LiveLines::LiveLines(const std::filesystem::path& path, unsigned baud) {
  const speed_t speed = speed_code(baud);
  // A serial device would otherwise wait for its carrier, and a named pipe for its writer.
  descriptor_ =
      path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor_ < 0)
    throw InputError({path.string()}, "cannot open it: " + std::generic_category().message(errno),
                     "Check the path, and that you may read it");
  termios settings{};
  serial_ = path != "-" && ::tcgetattr(descriptor_, &settings) == 0;
  if (!serial_) return;
  ::cfmakeraw(&settings);
  ::cfsetspeed(&settings, speed);
  settings.c_iflag &= ~static_cast<tcflag_t>(IXOFF);
  settings.c_cflag = (settings.c_cflag | CLOCAL | CREAD) & ~static_cast<tcflag_t>(HUPCL);
  ::tcsetattr(descriptor_, TCSANOW, &settings);
}

LiveLines::~LiveLines() { ::close(descriptor_); }

LiveLines::Status LiveLines::next(std::string& line, double seconds) {
  std::array<char, 4096> piece{};
  for (;;) {
    if (const std::size_t end = std::min(buffer_.find_first_of("\r\n"), piece.size()); end < buffer_.size()) {
      line = buffer_.substr(0, end);
      buffer_.erase(0, end + 1);
      return Status::line;
    }
    pollfd wanted{descriptor_, POLLIN, 0};
    if (::poll(&wanted, 1, static_cast<int>(1000 * std::max(seconds, 0.0))) == 0) return Status::silent;
    const ssize_t size = ::read(descriptor_, piece.data(), piece.size());
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (size <= 0) return serial_ || size < 0 ? Status::disconnected : Status::ended;
    buffer_.append(piece.data(), static_cast<std::size_t>(size));
  }
}

}  // namespace beadwise
