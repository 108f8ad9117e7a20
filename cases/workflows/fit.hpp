#pragma once

#include "learn/model/response_regression.hpp"
#include "learn/model_fit.hpp"

namespace beadwise {

struct FitOptions {
  /// If empty, the built-in polymer that most of the coupons name as their material.
  std::optional<Polymer> polymer;
  Printer printer;
  /// With any kinds, the best of these regressors takes the place of the default residual.
  SearchOptions regressors;
  bool on_physics = true;  ///< False lets the regressor learn the responses themselves.
  Progress progress;
};

/// Screens the coupons, calibrates the physics to them, and learns what it misses.
CouponFit fit_coupons(CouponTable table, const FitOptions& options = {});

}  // namespace beadwise
