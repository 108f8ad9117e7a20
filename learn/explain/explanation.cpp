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
  // The factors are applied to settings again, so they must be the temperatures as read.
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
  const auto function = [&](const Rows& inputs) {
    Rows outputs(2 * responses.size(), inputs.size());
    for (std::size_t row = 0; row < inputs.size(); ++row) {
      const Operation operation = model.operate(result.factors.apply(inputs[row], common));
      for (std::size_t k = 0; k < responses.size(); ++k) {
        const Prediction prediction = model.predict(responses[k], operation);
        outputs[row][2 * k] = prediction.value;
        outputs[row][2 * k + 1] = is_known(prediction.physics) ? prediction.physics : 0;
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
  constexpr std::size_t kBackground = 40;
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
  const Rows& total = explanation.total.values;
  const auto mean_sizes = [&](double of_total, double of_physics) {
    std::vector<double> sizes(total.width());
    for (std::size_t k = 0; k < total.width(); ++k) {
      for (std::size_t row = 0; row < total.size(); ++row)
        sizes[k] += std::abs(of_total * total[row][k] + of_physics * explanation.physics.values[row][k]);
      sizes[k] /= static_cast<double>(total.size());
    }
    return sizes;
  };
  return {mean_sizes(1, 0), mean_sizes(0, 1), mean_sizes(1, -1)};
}

}  // namespace beadwise
