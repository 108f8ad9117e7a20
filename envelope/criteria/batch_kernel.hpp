#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "mechanics/stress.hpp"

namespace beadwise {

/// Applies `formula(s11, s22, s33, s12, s23, s13)` to each stress, with the components of a block side by
/// side so that the compiler can use vector instructions. Call it from a `BEADWISE_VECTORIZED` function.
/// A stress that is not finite gets an infinite index.
template <class Formula>
void evaluate_in_blocks(std::span<const Stress> stresses, std::span<double> indices, const Formula& formula) {
  // Chosen for speed only: the stresses in a block, and how many ahead to prefetch.
  constexpr std::size_t kBlock = 32;
  constexpr std::size_t kAhead = 2 * kBlock;
  std::array<std::array<double, kBlock>, 6> c;
  for (std::size_t start = 0; start < stresses.size(); start += kBlock) {
    const std::size_t count = std::min(kBlock, stresses.size() - start);
    for (std::size_t i = 0; i < count; ++i) {
      __builtin_prefetch(&stresses[std::min(start + i + kAhead, stresses.size() - 1)]);
#pragma GCC unroll 6
      for (std::size_t k = 0; k < 6; ++k) c[k][i] = stresses[start + i][k];
    }
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
      // Adding zero times the components makes the index NaN if any is not finite. A maximum inside the
      // formula could otherwise drop that component.
      const double index = formula(c[0][i], c[1][i], c[2][i], c[3][i], c[4][i], c[5][i]) +
                           0 * (c[0][i] + c[1][i] + c[2][i] + c[3][i] + c[4][i] + c[5][i]);
      indices[start + i] = std::isnan(index) ? HUGE_VAL : index;
    }
  }
}

}  // namespace beadwise
