#pragma once

#include <Eigen/Core>

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "solver/process/constant.hpp"

namespace beadwise {

/// Prediction minus measurement for one independent observation, and in `gradient` its derivative by each
/// constant. It is called from one thread, with the constants inside their bounds.
using Misfit = std::function<double(std::size_t observation, std::span<const double> constants,
                                    std::span<double> gradient)>;

struct LeastSquaresOptions {
  /// The expected size of a misfit. It counts as `scatter_weight` observations; the rest is learnt.
  double scatter = 1;
  double scatter_weight = 2;
  /// Whether Cauchy's loss limits the pull of a wild observation.
  bool robust = true;
};

struct LeastSquaresSummary {
  std::vector<Estimate> estimates;
  Eigen::MatrixXd covariance;  ///< Of the constants themselves.
  double scatter = kMissing;   ///< The standard deviation of a misfit.

  /// A column for each observation: how each constant would move if its misfit grew by 1.
  Eigen::MatrixXd influence;

  [[nodiscard]] std::vector<double> values() const;
  [[nodiscard]] Eigen::MatrixXd correlations() const;
  /// Adds an independent error that would move the constants by `shift`.
  void add_error(std::span<const double> shift);
};

/// The most probable constants under their priors and bounds, by Ceres, with standard errors from the
/// curvature there. The errors are honest only if the observations are independent: average replicates first.
LeastSquaresSummary fit_constants(std::span<const Constant> constants, std::size_t observations,
                                  const Misfit& misfit, const LeastSquaresOptions& options);

}  // namespace beadwise
