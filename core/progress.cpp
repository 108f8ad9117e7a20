#include "core/progress.hpp"

namespace beadwise {

StepCounter::StepCounter(Progress progress, std::string stage, std::size_t total)
    : progress_(std::move(progress)), stage_(std::move(stage)), total_(total) {
  progress_.throw_if_cancelled();
}

void StepCounter::advance() {
  if (progress_.report) {
    const std::scoped_lock lock(mutex_);
    progress_.report(stage_, ++done_, total_);
  }
  progress_.throw_if_cancelled();
}

}  // namespace beadwise
