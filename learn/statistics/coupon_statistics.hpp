#pragma once

#include <Eigen/Core>

#include "learn/model/response_regression.hpp"
#include "learn/statistics/anova.hpp"
#include "learn/statistics/linear_fit.hpp"

namespace beadwise {

// The classical statistics of a table of coupons. They take every coupon as independent, so replicates
// make p-values and R² look better than they are. Factors and responses are in their customary units, as the
// user would enter them into a statistics package.

struct Correlations {
  Factors factors;
  /// A row for each coupon, and a column for each factor and then each response. Missing where not measured.
  Eigen::MatrixXd values;
  Eigen::MatrixXd pearson;  ///< The correlation between each pair of those columns.
};
Correlations correlations_of(const Model& model, std::span<const Coupon> coupons,
                             std::span<const Response> responses);

/// An analysis of variance for each raster angle, over the other factors that the user chose.
struct AnovaByAngle {
  Factors factors;  ///< Empty if none varies.
  /// By the angle in whole degrees. Empty without factors, or with over `kMostAnovaLevels` angles.
  std::map<double, Anova> analyses;
};
AnovaByAngle anova_by_angle(const RegressionData& data, Response response);

/// A full quadratic in the factors, fitted by least squares.
struct QuadraticSurface {
  std::vector<Indices> terms;  ///< The factors that each term multiplies.
  LinearFit fit;
  /// Each is missing if the response does not vary, or the terms leave no degree of freedom.
  double r_squared = kMissing, adjusted_r_squared = kMissing, predicted_r_squared = kMissing;
};
QuadraticSurface quadratic_surface(const RegressionData& data, Response response);

}  // namespace beadwise
