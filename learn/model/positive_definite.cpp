#include "learn/model/positive_definite.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace beadwise {

double invert_positive_definite(Eigen::MatrixXd& matrix) {
  constexpr Eigen::Index kPanel = 24;  // Columns solved at once: a chosen size, which matters for speed.
  const Eigen::LLT<Eigen::MatrixXd> factor(matrix);
  if (factor.info() != Eigen::Success) return HUGE_VAL;
  const Eigen::Index size = matrix.rows();
  // The lower part of a panel of the inverse depends only on the factor below and to the right of it.
  for (Eigen::Index start = 0; start < size; start += kPanel) {
    const Eigen::Index rest = size - start;
    auto panel = matrix.block(start, start, rest, std::min(kPanel, rest));
    const auto corner = factor.matrixLLT().bottomRightCorner(rest, rest);
    panel.setIdentity();
    corner.triangularView<Eigen::Lower>().solveInPlace(panel);
    corner.transpose().triangularView<Eigen::Upper>().solveInPlace(panel);
  }
  return 2 * factor.matrixLLT().diagonal().array().log().sum();
}

}  // namespace beadwise
