#pragma once

#include <cstddef>
#include <functional>

/// Compiles a function twice, for plain x86-64 and for AVX2 with FMA. The processor selects one at run time.
#if defined(__x86_64__) && !defined(__clang__)
#define BEADWISE_VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define BEADWISE_VECTORIZED
#endif

namespace beadwise {

/// Runs `task(0)` to `task(count - 1)` on all threads; a nested call runs serially. Tasks must write to
/// separate memory, and results then do not depend on the thread count. If several tasks throw, the exception
/// of the lowest index is rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// As `parallel_for`, but each task gets a range [begin, end) of at most `chunk` of the `count` items.
void parallel_chunks(std::size_t count, std::size_t chunk,
                     const std::function<void(std::size_t begin, std::size_t end)>& task);

}  // namespace beadwise
