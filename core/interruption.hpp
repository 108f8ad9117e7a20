#pragma once

#include <array>
#include <csignal>
#include <stdexcept>

namespace beadwise {

/// Unwinds a run that a signal has ended, so that its child processes and temporary files go with it.
class Interrupted : public std::runtime_error {
 public:
  explicit Interrupted(int number) : std::runtime_error("interrupted"), signal(number) {}

  int signal;
};

/// Holds back Ctrl-C and the like while it lives. A signal that `throw_if_signalled` has not taken is raised
/// when it ends.
class SignalPause {
 public:
  SignalPause();
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;
  ~SignalPause();

  static void throw_if_signalled();

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), kSignals.size()> earlier_{};
};

}  // namespace beadwise
