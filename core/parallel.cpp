#include "core/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace beadwise {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count <= 1 || omp_in_parallel() != 0) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  std::exception_ptr failure;
  std::atomic<std::size_t> first_failed = count;
#pragma omp parallel for schedule(dynamic)
  for (std::size_t index = 0; index < count; ++index) {
    if (index > first_failed) continue;
    try {
      task(index);
    } catch (...) {
#pragma omp critical(beadwise_failure)
      if (index < first_failed) {
        first_failed = index;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_chunks(std::size_t count, std::size_t chunk,
                     const std::function<void(std::size_t begin, std::size_t end)>& task) {
  parallel_for((count + chunk - 1) / chunk,
               [&](std::size_t index) { task(index * chunk, std::min(count, (index + 1) * chunk)); });
}

}  // namespace beadwise
