#pragma once

#include <Eigen/Core>

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "solver/process/constant.hpp"

namespace beadwise {

/// Returns prediction minus measurement for one independent observation, and writes its derivative with
/// respect to each constant into `gradient`. `fit_constants` calls it from one thread, with the constants
/// inside their bounds.
using Misfit = std::function<double(std::size_t observation, std::span<const double> constants,
                                    std::span<double> gradient)>;

struct LeastSquaresOptions {
  /// The prior standard deviation of a misfit. The fit re-estimates it from the data.
  double scatter = 1;
  /// How many observations the prior `scatter` is worth in that estimate.
  double scatter_weight = 2;
  /// Whether to use Cauchy's loss, which limits the influence of outliers.
  bool robust = true;
};

struct LeastSquaresSummary {
  std::vector<Estimate> estimates;  ///< One for each constant.
  Eigen::MatrixXd covariance;       ///< Of the constants' values, not of their scores.
  double scatter = kMissing;        ///< The estimated standard deviation of a misfit.

  /// Entry (i, j) is the change of fitted constant i per unit increase in the misfit of observation j.
  Eigen::MatrixXd influence;

  [[nodiscard]] std::vector<double> values() const;
  [[nodiscard]] Eigen::MatrixXd correlations() const;
  /// Adds an independent source of error to the covariance and the standard errors. One standard deviation of
  /// it moves the constants by `shift`. `Estimate::determined` is not updated.
  void add_error(std::span<const double> shift);
};

/// Finds the most probable constants under their priors and bounds (the maximum a posteriori), with Ceres.
/// The covariance comes from the curvature at that point. It is valid only if the observations are
/// independent, so average replicates first. Throws `std::runtime_error` if the solver fails.
LeastSquaresSummary fit_constants(std::span<const Constant> constants, std::size_t observations,
                                  const Misfit& misfit, const LeastSquaresOptions& options);

}  // namespace beadwise
