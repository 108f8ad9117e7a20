#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "learn/model/model.hpp"
#include "materials/coupon_table.hpp"

namespace beadwise {

/// The coupons that measured one response, as the data of a regression. Each member but `factors` has an
/// entry or a row for each of those coupons.
struct RegressionData {
  Factors factors;  ///< The columns of `inputs`.
  Indices coupons;  ///< The coupon's index in the whole table.
  std::vector<Operation> operations;
  RowMatrix inputs;  ///< In the factors' customary units.
  Indices settings;  ///< The number of the coupon's print setting, which replicates share.
  std::vector<double> measured;
  std::vector<double> residuals;  ///< The measurement minus the calibrated physics, on the link's scale.

  RegressionData(const Model& model, std::span<const Coupon> all, Response response);
};

/// The grid of regressors and hyperparameters to search.
struct SearchOptions {
  std::vector<const RegressorKind*> kinds;
  std::optional<Scaling> scaling;  ///< If empty, each scaling is tried for the kinds that depend on it.
  /// By hyperparameter, the values to try instead of its defaults.
  std::map<std::string, std::vector<double>> tuning;
  std::uint64_t seed = 0;
};

/// For each of `options.kinds`, finds the best candidate by cross-validation over whole settings, and fits it
/// to all the data. With `on_physics` the regressors learn the residual, and otherwise the response itself.
std::vector<Regression> search_regressions(const Model& model, const RegressionData& data, Response response,
                                           bool on_physics, const SearchOptions& options);

/// The regression with the least held-out error. The list must not be empty.
const Regression& best_of(const std::vector<Regression>& regressions);

}  // namespace beadwise
