#include "learn/explain/explanation.hpp"

#include <algorithm>

namespace beadwise {

Explanations explain(const Model& model, std::span<const Setting> settings,
                     std::span<const Setting> background, const ShapleyOptions& options) {
  std::vector<Operation> operations;
  for (const Setting& setting : settings) operations.push_back(model.operate(setting));
  for (const Setting& setting : background) operations.push_back(model.operate(setting));
  const bool extrapolated =
      std::ranges::any_of(operations, [&](const Operation& o) { return model.distance(o) > 0; });
  // `operate` corrects a temperature reading, and is applied to each mixture of factors below. The factors
  // must hold the raw readings, or these would be corrected twice.
  for (std::size_t i = 0; i < operations.size(); ++i) {
    const double reading = (i < settings.size() ? settings[i] : background[i - settings.size()]).temperature;
    if (is_known(reading)) operations[i].setting.temperature = reading;
  }
  Explanations result{Factors::varied_in(model.space.factors(), operations, true), extrapolated};
  Setting common = operations[0].setting;
  if (common.is_sensed()) common.speed_ratio = operations[0].speed_ratio;
  common.feed = kMissing;

  std::vector<Response> responses;
  for (const Response response : {Response::force, Response::strength, Response::modulus}) {
    if (model.predicts(response)) responses.push_back(response);
  }
  // Each response has two outputs: the prediction, and its physics.
  const auto function = [&](const RowMatrix& inputs) {
    RowMatrix outputs(inputs.rows(), 2 * std::ssize(responses));
    for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
      const Operation operation = model.operate(result.factors.apply(as_span(inputs.row(row)), common));
      for (Eigen::Index k = 0; k < std::ssize(responses); ++k) {
        const Prediction prediction = model.predict(responses[k], operation);
        outputs(row, 2 * k) = prediction.value;
        outputs(row, 2 * k + 1) = is_known(prediction.physics) ? prediction.physics : 0;
      }
    }
    return outputs;
  };
  const std::vector<Attribution> parts =
      shapley_values(function, result.factors.rows(std::span(operations).first(settings.size())),
                     result.factors.rows(std::span(operations).subspan(settings.size())), options);
  for (std::size_t k = 0; k < responses.size(); ++k)
    result.of[responses[k]] = {parts[2 * k], parts[2 * k + 1]};
  return result;
}

Explanations explain_coupons(const Model& model, std::span<const Coupon> coupons, std::size_t most,
                             const Progress& progress) {
  Indices lines;
  constexpr std::size_t kBackground = 40;  // Chosen: the time grows in proportion to it.
  std::vector<Setting> settings;
  for (const std::size_t i : even_sample(coupons.size(), most)) {
    settings.push_back(coupons[i].setting);
    if (!model.temperatures.is_factor) settings.back().temperature = kMissing;
    lines.push_back(coupons[i].line);
  }
  Explanations result = explain(model, settings, select(settings, even_sample(settings.size(), kBackground)),
                                {.progress = progress});
  result.lines = std::move(lines);
  return result;
}

FactorImportance importance_of(const Explanation& explanation) {
  const RowMatrix& total = explanation.total.values;
  const RowMatrix& physics = explanation.physics.values;
  const auto mean_absolute = [](const RowMatrix& values) {
    std::vector<double> means(values.cols());
    for (Eigen::Index k = 0; k < values.cols(); ++k) means[k] = values.col(k).cwiseAbs().mean();
    return means;
  };
  return {mean_absolute(total), mean_absolute(physics), mean_absolute(total - physics)};
}

}  // namespace beadwise
