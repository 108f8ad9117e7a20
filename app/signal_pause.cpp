#include "app/signal_pause.hpp"

#include <atomic>
#include <exception>

namespace beadwise {
namespace {

std::atomic<int> held_signal = 0;

void hold(int signal) { held_signal = signal; }

}  // namespace

SignalPause::SignalPause() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    earlier_handlers_.at(i) = std::signal(kSignals.at(i), hold);
    // A signal that is ignored, as under nohup, stays so.
    if (earlier_handlers_.at(i) == SIG_IGN) std::signal(kSignals.at(i), SIG_IGN);
  }
}

SignalPause::~SignalPause() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals.at(i), earlier_handlers_.at(i));
  if (std::uncaught_exceptions() == 0) raise_held_signal();
}

void SignalPause::raise_held_signal() {
  if (const int signal = held_signal.exchange(0); signal != 0) std::raise(signal);
}

bool SignalPause::holds_signal() { return held_signal != 0; }

}  // namespace beadwise
