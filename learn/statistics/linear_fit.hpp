#pragma once

#include <Eigen/Core>

#include <span>
#include <vector>

namespace beadwise {

/// Ordinary least squares. A term whose column is a linear combination of earlier columns is left out, with a
/// coefficient of zero.
struct LinearFit {
  std::vector<double> coefficients;
  std::vector<bool> used;  ///< False for each term that was left out.
  std::size_t rank = 0;    ///< The number of terms used.
  double squares = 0;      ///< The sum of the squared residuals.
  /// PRESS: that sum with each row predicted from the other rows. Missing if they do not determine some row.
  double held_out_squares = 0;

  /// `design` has a row for each value of `target`, and a column for each term. No constant term is added.
  LinearFit(const Eigen::MatrixXd& design, std::span<const double> target);
};

}  // namespace beadwise
