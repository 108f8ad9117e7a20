#pragma once

#include <functional>
#include <string>

namespace beadwise {

/// The processes of one run. The first runs the deck; the others only take their share of a sweep.
struct Team {
  std::size_t rank = 0, size = 1;
  /// Gives each process the first's text.
  std::function<void(std::string& text)> broadcast = [](std::string& /*text*/) {};
  /// Waits for all, and returns the first message that is not empty.
  std::function<std::string(const std::string& own)> first_failure = [](const std::string& own) {
    return own;
  };
};

}  // namespace beadwise
