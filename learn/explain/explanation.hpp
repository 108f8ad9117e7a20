#pragma once

#include "learn/explain/shapley.hpp"
#include "learn/model/model.hpp"

namespace beadwise {

/// Shapley values of one response, in SI. The residual's values are `total` minus `physics`.
struct Explanation {
  Attribution total;
  Attribution physics;  ///< Zero if a regressor replaces the physics.
};

/// Each factor's mean absolute Shapley value over the explained settings, in SI.
struct FactorImportance {
  std::vector<double> total, physics, residual;
};
FactorImportance importance_of(const Explanation& explanation);

/// The Shapley values of every response that a model predicts.
struct Explanations {
  Factors factors;            ///< The columns of each attribution.
  bool extrapolated = false;  ///< Some setting lies outside the calibrated range.
  ByResponse<std::optional<Explanation>> of;
  Indices lines;  ///< The line of each explained row in its file, if the rows came from one.
};

/// Explains the predictions at `settings` against those at `background`, over the factors that differ among
/// them. Both lists must be non-empty, and their settings complete. All else is as in the first setting.
Explanations explain(const Model& model, std::span<const Setting> settings,
                     std::span<const Setting> background, const ShapleyOptions& options = {});

/// Explains an even sample of up to `most` coupons, against a background of up to 40 of that sample.
Explanations explain_coupons(const Model& model, std::span<const Coupon> coupons, std::size_t most,
                             const Progress& progress = {});

}  // namespace beadwise
