#pragma once

#include <ceres/jet.h>

#include <algorithm>
#include <array>
#include <span>

namespace beadwise {

/// Calls `function` with a pointer to `Count` constants. Unless `gradient` is empty they are Ceres's dual
/// numbers, and it receives the derivative by each.
template <int Count, class Function>
double differentiate(std::span<const double> constants, std::span<double> gradient,
                     const Function& function) {
  if (gradient.empty()) return function(constants.data());
  std::array<ceres::Jet<double, Count>, Count> duals;
  for (int i = 0; i < Count; ++i) duals[i] = {constants[i], i};
  const auto result = function(duals.data());
  std::copy_n(result.v.data(), Count, gradient.begin());
  return result.a;
}

}  // namespace beadwise
