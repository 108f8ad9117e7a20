#include "viz/study_plots.hpp"

#include <fmt/core.h>

#include <map>

#include "core/numeric/statistics.hpp"

namespace beadwise {
namespace {

/// Angles in steps of 15°, so that a table of many angles still has few series.
std::string angle_label(const Operation& operation) {
  return fmt::format("{}°", 15 * std::lround(operation.setting.angle / kDegree / 15));
}

double in_customary_unit(double si, Response response) { return customary(si, describe(response).dimension); }

}  // namespace

std::string response_title(Response response) {
  return fmt::format("{} [{}]", describe(response).name, describe(describe(response).dimension).symbol);
}

Plot parity_plot(const RegressionData& data, std::span<const double> predicted, Response response,
                 bool residuals) {
  const std::string title = response_title(response);
  Plot plot{fmt::format("{} of held-out {}", residuals ? "Residuals" : "Parity", describe(response).name),
            "The default model, by raster angle", "predicted " + title,
            (residuals ? "measured minus predicted " : "measured ") + title};
  plot.equal_scales = !residuals;
  std::map<std::string, Series> by_angle;
  Range span{kMissing, kMissing};
  for (std::size_t i = 0; i < data.coupons.size(); ++i) {
    const double x = in_customary_unit(predicted[data.coupons[i]], response);
    if (!is_known(x)) continue;
    const std::string label = angle_label(data.operations[i]);
    by_angle.try_emplace(label, Series{label, Series::Style::points})
        .first->second.points.push_back(
            {x, in_customary_unit(data.measured[i], response) - (residuals ? x : 0)});
    span = {std::fmin(span.low, x), std::fmax(span.high, x)};
  }
  for (const auto& [label, series] : by_angle) plot.series.push_back(series);
  if (!residuals)
    plot.series.push_back({"", Series::Style::dashed, {{span.low, span.low}, {span.high, span.high}}});
  return plot;
}

Plot effect_plot(const RegressionData& data, Response response, std::size_t factor) {
  const Factor& shown_factor = *data.factors.list[factor];
  Plot plot{fmt::format("Effect of {} on {}", shown_factor.name, describe(response).name),
            "Means of the measured coupons, by raster angle", shown_factor.title(), response_title(response)};
  std::map<std::string, std::map<double, std::vector<double>>> levels;
  const auto inputs = data.inputs.col(static_cast<Eigen::Index>(factor));
  for (Eigen::Index i = 0; i < inputs.size(); ++i) {
    levels[angle_label(data.operations[i])][inputs[i]].push_back(
        in_customary_unit(data.measured[i], response));
  }
  for (const auto& [label, values] : levels) {
    // A chosen threshold: a line through more means mostly traces their noise.
    constexpr std::size_t kMostJoinedLevels = 10;
    const bool joined = values.size() > 1 && values.size() <= kMostJoinedLevels;
    Series& series =
        plot.series.emplace_back(Series{label, joined ? Series::Style::line : Series::Style::points});
    for (const auto& [level, measured] : values) series.points.push_back({level, mean(measured)});
  }
  return plot;
}

Plot shapley_plot(const Explanation& explanation, const Factors& factors, Response response) {
  Plot plot{fmt::format("What drives {}", describe(response).name), "Mean size of the Shapley values",
            response_title(response)};
  plot.categories = factors.names();
  const FactorImportance importance = importance_of(explanation);
  for (const auto& [label, sizes] : {std::pair("prediction", &importance.total),
                                     {"physics", &importance.physics},
                                     {"residual", &importance.residual}}) {
    Series& series = plot.series.emplace_back(Series{label, Series::Style::bars});
    for (std::size_t k = 0; k < sizes->size(); ++k)
      series.points.push_back({in_customary_unit((*sizes)[k], response), static_cast<double>(k)});
  }
  return plot;
}

}  // namespace beadwise
