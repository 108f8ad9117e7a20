#include "learn/statistics/linear_fit.hpp"

#include <Eigen/Core>

namespace beadwise {

// Gram-Schmidt, done twice for accuracy. A pivoting QR would choose which of two aliased terms to keep by
// their size.
LinearFit::LinearFit(const Rows& columns, std::span<const double> target)
    : coefficients(columns.size()), used(columns.size()) {
  constexpr double kLeastNew = 1e-8;
  const auto rows = static_cast<Eigen::Index>(target.size());
  const auto terms = static_cast<Eigen::Index>(columns.size());
  Eigen::MatrixXd q(rows, terms);
  Eigen::MatrixXd r = Eigen::MatrixXd::Zero(terms, terms);
  Eigen::Index kept = 0;
  for (std::size_t term = 0; term < columns.size(); ++term) {
    Eigen::VectorXd rest = Eigen::VectorXd::Map(columns[term].data(), rows);
    const double size = rest.norm();
    r.col(kept).setZero();
    for (int pass = 0; pass < 2; ++pass) {
      const Eigen::VectorXd shares = q.leftCols(kept).transpose() * rest;
      rest -= q.leftCols(kept) * shares;
      r.col(kept).head(kept) += shares;
    }
    used[term] = rest.norm() > kLeastNew * size;
    if (!used[term]) continue;
    r(kept, kept) = rest.norm();
    q.col(kept++) = rest.normalized();
  }
  rank = static_cast<std::size_t>(kept);
  const auto y = Eigen::VectorXd::Map(target.data(), rows);
  Eigen::VectorXd solution = q.leftCols(kept).transpose() * y;
  const Eigen::ArrayXd residuals = y - q.leftCols(kept) * solution;
  const Eigen::ArrayXd freedom = 1 - q.leftCols(kept).rowwise().squaredNorm().array();
  squares = residuals.square().sum();
  held_out_squares = freedom.minCoeff() > 1e-9 ? (residuals / freedom).square().sum() : kMissing;
  r.topLeftCorner(kept, kept).triangularView<Eigen::Upper>().solveInPlace(solution);
  for (std::size_t term = 0, place = 0; term < columns.size(); ++term) {
    if (used[term]) coefficients[term] = solution[static_cast<Eigen::Index>(place++)];
  }
}

}  // namespace beadwise
