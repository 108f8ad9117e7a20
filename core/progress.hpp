#pragma once

#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>

namespace beadwise {

/// Thrown by long work when its caller has cancelled it. Unwinding kills the work's child processes and
/// removes its temporary files.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

/// How a caller follows and stops long work. Either function may be empty. They are called from any of the
/// work's threads: `report` by one at a time, and `is_cancelled` by several at once.
struct Progress {
  /// `done` counts from 1 to `total` within a stage, such as "Validating".
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> report;
  /// Once this returns true, the work throws `Cancelled` at its next step.
  std::function<bool()> is_cancelled;

  void throw_if_cancelled() const {
    if (is_cancelled && is_cancelled()) throw Cancelled();
  }
  /// A copy for nested work, which can be cancelled but reports no progress.
  [[nodiscard]] Progress unreported() const { return {{}, is_cancelled}; }
};

/// Counts the steps of one stage of long work.
class StepCounter {
 public:
  /// Throws `Cancelled` if the work has already been cancelled.
  StepCounter(Progress progress, std::string stage, std::size_t total);

  /// Reports a finished step, and throws `Cancelled` if the work has been cancelled. Thread-safe.
  void advance();

 private:
  Progress progress_;
  std::string stage_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace beadwise
