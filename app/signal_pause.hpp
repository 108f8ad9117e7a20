#pragma once

#include <array>
#include <csignal>

namespace beadwise {

/// Holds back Ctrl-C and the like while it lives, so that work can be cancelled and clean up after itself. A
/// signal that arrived is raised when the pause ends. If an exception ends the pause, the code that catches
/// it must call `raise_held_signal` instead.
class SignalPause {
 public:
  SignalPause();
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;
  ~SignalPause();

  /// Whether a signal is being held back. Safe from any thread.
  static bool holds_signal();
  static void raise_held_signal();

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), kSignals.size()> earlier_handlers_{};
};

}  // namespace beadwise
