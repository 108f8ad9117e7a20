#pragma once

#include <functional>
#include <string>

namespace beadwise {

/// The MPI processes of one run. Rank 0 runs the command or deck; the others only compute their share of a
/// sweep. The default is a single process.
struct Team {
  std::size_t rank = 0, size = 1;
  /// Replaces the text of each process by that of rank 0.
  std::function<void(std::string& text)> broadcast = [](std::string& /*text*/) {};
  /// Waits for all processes, and returns the message of the lowest rank whose message is not empty.
  std::function<std::string(const std::string& message)> first_failure = [](const std::string& message) {
    return message;
  };
};

}  // namespace beadwise
