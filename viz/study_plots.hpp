#pragma once

#include "learn/explain/explanation.hpp"
#include "learn/model/response_regression.hpp"
#include "viz/plot.hpp"

namespace beadwise {

/// The response's name with its customary unit, such as "strength [MPa]".
std::string response_title(Response response);

/// Plots the measurements against the held-out predictions, or with `residuals` their differences against the
/// predictions. `predicted` has a value for each coupon of the whole table.
Plot parity_plot(const RegressionData& data, std::span<const double> predicted, Response response,
                 bool residuals);

/// The mean measured response at each level of a factor, for each raster angle. `factor` indexes
/// `data.factors`.
Plot effect_plot(const RegressionData& data, Response response, std::size_t factor);

/// Bars of each factor's mean absolute Shapley value, for the prediction, its physics and its residual.
Plot shapley_plot(const Explanation& explanation, const Factors& factors, Response response);

}  // namespace beadwise
