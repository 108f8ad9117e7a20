#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "learn/model/model.hpp"
#include "materials/coupon_table.hpp"

namespace beadwise {

/// The coupons that measured one response, as a regressor sees them.
struct RegressionData {
  Factors factors;
  Indices coupons;  ///< Their places in the table.
  std::vector<Operation> operations;
  Rows inputs;
  Indices settings;  ///< Equal for replicates.
  std::vector<double> measured;
  std::vector<double> residuals;  ///< From the calibrated physics, on the link's scale.

  RegressionData(const Model& model, std::span<const Coupon> all, Response response);
};

struct SearchOptions {
  std::vector<const RegressorKind*> kinds;
  std::optional<Scaling> scaling;                     ///< Both are tried if empty.
  std::map<std::string, std::vector<double>> tuning;  ///< Values in place of those that an axis would try.
  std::uint64_t seed = 0;
};

/// The best candidate of each kind, by cross-validation over whole settings, fitted to all the data.
/// With `on_physics` they learn the residual, and otherwise the response itself.
std::vector<Regression> search_regressions(const Model& model, const RegressionData& data, Response response,
                                           bool on_physics, const SearchOptions& options);

/// The one with the least held-out error.
const Regression& best_of(const std::vector<Regression>& regressions);

}  // namespace beadwise
