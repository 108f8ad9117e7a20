#pragma once

#include <ceres/jet.h>

#include <algorithm>
#include <array>
#include <span>

#include "solver/process/stage.hpp"

namespace beadwise {

/// Evaluates `function(pointer to Count constants)`, which must accept both doubles and Ceres's dual numbers.
/// Unless `gradient` is empty, it receives the derivative with respect to each constant, by automatic
/// differentiation.
template <int Count, class Function>
double differentiate(std::span<const double> constants, std::span<double> gradient,
                     const Function& function) {
  static_assert(Count <= kMostStageConstants);
  if (gradient.empty()) return function(constants.data());
  std::array<ceres::Jet<double, Count>, Count> duals;
  for (int i = 0; i < Count; ++i) duals[i] = {constants[i], i};
  const auto result = function(duals.data());
  std::copy_n(result.v.data(), Count, gradient.begin());
  return result.a;
}

}  // namespace beadwise
