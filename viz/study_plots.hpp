#pragma once

#include "learn/explain/explanation.hpp"
#include "learn/model/response_regression.hpp"
#include "viz/plot.hpp"

namespace beadwise {

/// "strength [MPa]".
std::string response_title(Response response);

/// Of held-out predictions, which are indexed by coupon. With `residuals`, the error against the prediction.
Plot parity_plot(const RegressionData& data, std::span<const double> predicted, Response response,
                 bool residuals);

/// The mean response at each level of a factor, for each raster angle.
Plot effect_plot(const RegressionData& data, Response response, std::size_t factor);

/// The mean size of each factor's Shapley value, in all and by part.
Plot shapley_plot(const Explanation& explanation, const Factors& factors, Response response);

}  // namespace beadwise
