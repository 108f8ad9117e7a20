#pragma once

#include "learn/model/response_regression.hpp"
#include "learn/model_fit.hpp"

namespace beadwise {

struct FitOptions {
  /// If empty, the built-in polymer that most of the coupons name as their material.
  std::optional<Polymer> polymer;
  Printer printer;
  /// If it lists any kinds of regressor, the best of them replaces the default model of the residual.
  SearchOptions regressors;
  /// If false, the regressor learns the responses, not the residuals of the physics.
  bool on_physics = true;
  Progress progress;
};

/// Screens the coupons, calibrates the physics to them, and learns what it misses.
CouponFit fit_coupons(CouponTable table, const FitOptions& options = {});

}  // namespace beadwise
