#include "core/interruption.hpp"

#include <atomic>

namespace beadwise {
namespace {

std::atomic<int> held_signal = 0;

void hold(int signal) { held_signal = signal; }

}  // namespace

SignalPause::SignalPause() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    earlier_.at(i) = std::signal(kSignals.at(i), hold);
    // As under nohup.
    if (earlier_.at(i) == SIG_IGN) std::signal(kSignals.at(i), SIG_IGN);
  }
}

SignalPause::~SignalPause() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals.at(i), earlier_.at(i));
  if (const int signal = held_signal.exchange(0); signal != 0) std::raise(signal);
}

void SignalPause::throw_if_signalled() {
  if (const int signal = held_signal.exchange(0); signal != 0) throw Interrupted(signal);
}

}  // namespace beadwise
