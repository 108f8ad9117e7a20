#include "cases/progress.hpp"

namespace beadwise {

void Progress::advance() {
  const std::scoped_lock lock(mutex_);
  ++done_;
  if (session_.show_progress) session_.show_progress(stage_, done_, total_);
}

}  // namespace beadwise
