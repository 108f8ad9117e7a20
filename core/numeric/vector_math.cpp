#include "core/numeric/vector_math.hpp"

#include <cmath>

#include "core/parallel.hpp"

#if defined(__GLIBC__) && defined(__x86_64__) && !defined(__clang__)
// glibc has vector versions of exp, but declares them only under -ffast-math.
extern "C" __attribute__((simd("notinbranch"))) double exp(double) noexcept;
#endif

namespace beadwise {

BEADWISE_VECTORIZED void decay_in_place(std::span<double> values) {
  constexpr double kLargestExponent = 80;
  double* x = values.data();
  const std::size_t count = values.size();
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) x[i] = x[i] < kLargestExponent ? -x[i] : -kLargestExponent;
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) x[i] = exp(x[i]);
}

BEADWISE_VECTORIZED void add_squares(double value, std::span<const double> others, double weight,
                                     std::span<double> sums) {
#pragma omp simd
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * (value - others[i]) * (value - others[i]);
}

}  // namespace beadwise
