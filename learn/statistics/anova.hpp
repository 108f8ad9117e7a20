#pragma once

#include <array>
#include <span>
#include <vector>

#include "learn/regressors/distinct_rows.hpp"

namespace beadwise {

/// A main effect or an interaction: one row of an ANOVA table.
struct AnovaEffect {
  Indices factors;      ///< The columns of the settings that it involves.
  std::size_t freedom;  ///< Degrees of freedom.
  double squares;       ///< Sum of squares.
  double f;
  double p;
};

struct Anova {
  /// The type of the sums of squares: 3, with sum contrasts, if every combination of levels was tested.
  /// Otherwise type III is undefined, and this is 2: each effect is tested after all that do not contain it.
  int type = 3;
  std::vector<AnovaEffect> effects;
  /// Pairs of columns that change together. The second is left out, and the first stands for both.
  std::vector<std::array<std::size_t, 2>> confounded;
  std::size_t error_freedom = 0;
  double error_squares = 0;
};

/// A chosen limit: a column with more levels is taken as continuous. The cost grows with the product of
/// levels.
inline constexpr std::size_t kMostAnovaLevels = 8;

/// Factorial analysis of variance, with each column of `settings` as a factor, up to three-way interactions.
/// A column with one level, or with over `kMostAnovaLevels`, is left out. Without replicates, the highest
/// interactions become the error. There are no effects if the rows leave no error at all.
Anova factorial_anova(const RowMatrix& settings, std::span<const double> response);

}  // namespace beadwise
