#pragma once

#include <span>
#include <vector>

#include "learn/regressors/rows.hpp"

namespace beadwise {

/// Ordinary least squares. A column that the ones before it already span is left out, with a coefficient of
/// zero.
struct LinearFit {
  std::vector<double> coefficients;
  std::vector<bool> used;
  std::size_t rank = 0;
  double squares = 0;           ///< Of the residuals.
  double held_out_squares = 0;  ///< PRESS: each row predicted from the others. Missing if some row cannot be.

  /// `columns` has a row for each term.
  LinearFit(const Rows& columns, std::span<const double> target);
};

}  // namespace beadwise
