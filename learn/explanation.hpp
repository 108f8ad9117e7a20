#pragma once

#include "learn/model.hpp"
#include "learn/shapley.hpp"

namespace beadwise {

/// Shapley values of one response, in SI. Those of the residual are the total's minus the physics'.
struct Explanation {
  Attribution total;
  Attribution physics;  ///< Zero for a regressor that stands alone.
};

struct Explanations {
  Factors factors;
  bool extrapolated = false;  ///< Some setting lies outside the calibrated range.
  ByResponse<std::optional<Explanation>> of;
};

/// Explains the predictions at `settings` against those at `background`, over the factors that differ among
/// them.
Explanations explain(const Model& model, std::span<const Setting> settings,
                     std::span<const Setting> background, const ShapleyOptions& options = {});

/// Of an even sample of up to `most` coupons, against 40 of those. `lines` receives their lines.
Explanations explain_coupons(const Model& model, std::span<const Coupon> coupons, std::size_t most,
                             Indices& lines);

}  // namespace beadwise
