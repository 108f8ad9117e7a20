#pragma once

#include "learn/explain/shapley.hpp"
#include "learn/model/model.hpp"

namespace beadwise {

/// Shapley values of one response, in SI. Those of the residual are the total's minus the physics'.
struct Explanation {
  Attribution total;
  Attribution physics;  ///< Zero for a regressor that stands alone.
};

/// The mean size of each factor's Shapley value over the explained settings, in SI.
struct FactorImportance {
  std::vector<double> total, physics, residual;
};
FactorImportance importance_of(const Explanation& explanation);

struct Explanations {
  Factors factors;
  bool extrapolated = false;  ///< Some setting lies outside the calibrated range.
  ByResponse<std::optional<Explanation>> of;
  Indices lines;  ///< Of the explained rows in their table, if they came from one.
};

/// Explains the predictions at `settings` against those at `background`, over the factors that differ among
/// them.
Explanations explain(const Model& model, std::span<const Setting> settings,
                     std::span<const Setting> background, const ShapleyOptions& options = {});

/// Of an even sample of up to `most` coupons, against 40 of those.
Explanations explain_coupons(const Model& model, std::span<const Coupon> coupons, std::size_t most,
                             const Progress& progress = {});

}  // namespace beadwise
