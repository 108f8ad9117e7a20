#include "learn/model/matern.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/numeric/vector_math.hpp"
#include "core/parallel.hpp"

namespace beadwise {

BEADWISE_VECTORIZED void matern_in_place(std::span<double> values, std::span<double> slopes) {
  constexpr std::size_t kBlockSize = 256;  // Keeps the buffer on the stack. It does not affect the result.
  std::array<double, kBlockSize> decay;
  for (std::size_t start = 0; start < values.size(); start += decay.size()) {
    const std::size_t count = std::min(decay.size(), values.size() - start);
    double* part = values.data() + start;
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) decay[i] = part[i] = std::sqrt(3 * part[i]);
    decay_in_place({decay.data(), count});
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) part[i] = (1 + part[i]) * decay[i];
    for (std::size_t i = 0; i < count && !slopes.empty(); ++i) slopes[start + i] = 3 * decay[i];
  }
}

}  // namespace beadwise
