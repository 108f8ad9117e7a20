#pragma once

#include <array>
#include <span>
#include <vector>

#include "learn/regressors/rows.hpp"

namespace beadwise {

struct AnovaEffect {
  Indices factors;
  std::size_t freedom;
  double squares;
  double f;
  double p;
};

struct Anova {
  /// 3 for type III sums of squares with sum contrasts. With an empty cell those are undefined, and this is
  /// 2: each effect is then tested after all that do not contain it.
  int type = 3;
  std::vector<AnovaEffect> effects;
  /// Pairs of columns that change together. The second is left out, and the first stands for both.
  std::vector<std::array<std::size_t, 2>> confounded;
  std::size_t error_freedom = 0;
  double error_squares = 0;
};

inline constexpr std::size_t kMostAnovaLevels = 8;

/// Factorial analysis of variance, with each column of `settings` as a factor, up to three-way interactions.
/// A column with one level, or with over `kMostAnovaLevels`, is no factor. Without replicates, the highest
/// interactions become the error. There are no effects if the rows leave no error at all.
Anova factorial_anova(const Rows& settings, std::span<const double> response);

}  // namespace beadwise
