#pragma once

#include <cstddef>
#include <functional>

/// Compiles a hot loop for plain x86-64 and for AVX2 with FMA; the processor's own is chosen at run time.
#if defined(__x86_64__) && !defined(__clang__)
#define BEADWISE_VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define BEADWISE_VECTORIZED
#endif

namespace beadwise {

/// Runs `task(0)` to `task(count - 1)` on all threads. Tasks must write to separate places; results then do
/// not depend on the thread count. If several throw, the exception of the lowest index is the one passed on.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// As `parallel_for`, over the ranges [begin, end) of `chunk` items that make up `count`.
void parallel_chunks(std::size_t count, std::size_t chunk,
                     const std::function<void(std::size_t begin, std::size_t end)>& task);

}  // namespace beadwise
