#include "learn/statistics/linear_fit.hpp"

#include "core/number.hpp"
#include "core/numeric/matrix.hpp"

namespace beadwise {

// Gram-Schmidt, done twice for accuracy. A pivoting QR would choose which of two aliased terms to keep by
// their size.
LinearFit::LinearFit(const Eigen::MatrixXd& design, std::span<const double> target)
    : coefficients(design.cols()), used(design.cols()) {
  // Chosen to lie well above rounding error: the least share of a column's norm that is independent of the
  // earlier columns, and the least that a row's leverage lies below 1.
  constexpr double kLeastIndependent = 1e-8;
  constexpr double kLeastFreedom = 1e-9;
  const Eigen::Index terms = design.cols();
  Eigen::MatrixXd q(design.rows(), terms);
  Eigen::MatrixXd r = Eigen::MatrixXd::Zero(terms, terms);
  Eigen::Index kept = 0;
  for (Eigen::Index term = 0; term < terms; ++term) {
    Eigen::VectorXd rest = design.col(term);
    const double size = rest.norm();
    r.col(kept).setZero();
    for (int pass = 0; pass < 2; ++pass) {
      const Eigen::VectorXd shares = q.leftCols(kept).transpose() * rest;
      rest -= q.leftCols(kept) * shares;
      r.col(kept).head(kept) += shares;
    }
    used[term] = rest.norm() > kLeastIndependent * size;
    if (!used[term]) continue;
    r(kept, kept) = rest.norm();
    q.col(kept++) = rest.normalized();
  }
  rank = static_cast<std::size_t>(kept);
  const auto y = as_column(target);
  Eigen::VectorXd solution = q.leftCols(kept).transpose() * y;
  const Eigen::ArrayXd residuals = y - q.leftCols(kept) * solution;
  const Eigen::ArrayXd freedom = 1 - q.leftCols(kept).rowwise().squaredNorm().array();
  squares = residuals.square().sum();
  held_out_squares = freedom.minCoeff() > kLeastFreedom ? (residuals / freedom).square().sum() : kMissing;
  r.topLeftCorner(kept, kept).triangularView<Eigen::Upper>().solveInPlace(solution);
  for (Eigen::Index term = 0, next = 0; term < terms; ++term) {
    if (used[term]) coefficients[term] = solution[next++];
  }
}

}  // namespace beadwise
