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

Folds hold_out_settings(std::span<const Coupon> coupons, std::size_t folds, std::uint64_t seed);
/// A fold for each level of the factor; many levels are joined into ten runs of neighbours.
Folds hold_out_levels(const Model& model, std::span<const Coupon> coupons, const Factor& factor);
/// One fifth of the coupons of each raster angle, at random. Replicates fall on both sides, which flatters a
/// model.
Folds hold_out_at_random(std::span<const Coupon> coupons, std::uint64_t seed);

struct HeldOut {
  std::string name;
  ByResponse<std::vector<double>> predicted;  ///< By coupon; missing where it was not held out.
};

struct Validation {
  /// The constant, the physics, the default model, and then each regressor alone and on the physics.
  std::vector<HeldOut> models;
  ByResponse<std::vector<Range>> intervals;  ///< Of the default model.
};
inline constexpr std::size_t kConstantRow = 0;
inline constexpr std::size_t kPhysicsRow = 1;
inline constexpr std::size_t kDefaultModelRow = 2;

/// `whole` is the model of the whole table, and gives the polymer and the printer.
Validation validate(const Model& whole, const CouponTable& table, const Folds& folds,
                    const SearchOptions& options, const Progress& progress);

struct Score {
  double rmse = kMissing;
  double r_squared = kMissing;
};
/// Over the pairs in which both are known.
Score score(std::span<const double> measured, std::span<const double> predicted);

/// The share of held-out coupons within the default model's interval. Missing without any.
double coverage(const Validation& validation, const RegressionData& data, Response response);

/// The standard deviation among replicates: no model of the settings can do better. Missing without any.
double replicate_scatter(const RegressionData& data);

/// The default model's error on the other settings, against the number of settings that it was fitted to.
ByResponse<std::vector<std::array<double, 2>>> learning_curve(const Model& whole, const CouponTable& table,
                                                              std::uint64_t seed, const Progress& progress);

}  // namespace beadwise
