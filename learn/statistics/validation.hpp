#pragma once

#include <functional>
#include <string>

#include "core/progress.hpp"
#include "learn/model/response_regression.hpp"

/// Scores on coupons that a model never saw. Screening, calibration, scaling and tuning all happen inside
/// each fold.
namespace beadwise {

inline constexpr std::array kStudiedResponses{Response::force, Response::strength, Response::modulus};

/// For each fold, the coupons that it holds out.
using Folds = std::vector<Indices>;

/// Deals whole print settings at random into up to `folds` folds, so that replicates stay together.
Folds hold_out_settings(std::span<const Coupon> coupons, std::size_t folds, std::uint64_t seed);
/// A fold for each level of the factor; more than ten levels are joined into ten groups of adjacent levels.
Folds hold_out_levels(const Model& model, std::span<const Coupon> coupons, const Factor& factor);
/// A single fold: a random fifth of the coupons of each raster angle. Replicates fall on both sides of the
/// split, so a model scores better than it would on new settings.
Folds hold_out_at_random(std::span<const Coupon> coupons, std::uint64_t seed);

/// One model's predictions of the coupons that it was not fitted to.
struct HeldOut {
  std::string name;
  ByResponse<std::vector<double>> predicted;  ///< For each coupon; missing if no fold held it out.
};

struct Validation {
  /// The training mean, the physics, the default model, each regressor alone, and each regressor on the
  /// physics. With several regressors, each of those two groups ends with the best by grid search.
  std::vector<HeldOut> models;
  ByResponse<std::vector<Range>> intervals;  ///< The default model's 90% interval for each coupon.
};
/// Indices into `Validation::models`.
inline constexpr std::size_t kConstantRow = 0;
inline constexpr std::size_t kPhysicsRow = 1;
inline constexpr std::size_t kDefaultModelRow = 2;

/// For each fold, fits every model to the other coupons and predicts the fold's. `whole` is the model of the
/// whole table; only its polymer and its printer are used.
Validation validate(const Model& whole, const CouponTable& table, const Folds& folds,
                    const SearchOptions& options, const Progress& progress);

struct Score {
  double rmse = kMissing;
  double r_squared = kMissing;
};
/// Scores the pairs in which both values are known. R² is missing if their measurements do not vary.
Score score(std::span<const double> measured, std::span<const double> predicted);

/// The share of held-out coupons within the default model's interval. Missing if none was held out.
double coverage(const Validation& validation, const RegressionData& data, Response response);

/// The pooled standard deviation among replicates, which is the least error that a model of the settings can
/// expect. Missing without replicates.
double replicate_scatter(const RegressionData& data);

/// Points of (number of settings fitted, RMSE of the default model on the other settings), for 4, 8, 16 and
/// up to 256 settings drawn at random.
ByResponse<std::vector<std::array<double, 2>>> learning_curve(const Model& whole, const CouponTable& table,
                                                              std::uint64_t seed, const Progress& progress);

}  // namespace beadwise
