#include "learn/model/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numeric/statistics.hpp"
#include "core/text.hpp"
#include "learn/screening/screening.hpp"

namespace beadwise {
namespace {

/// What the priors on the variances are worth, in degrees of freedom.
constexpr double kPriorFreedom = 3;
/// The settings must tell three variances apart: smooth, their own, and the prints'.
constexpr double kFreedomPerSetting = 1.0 / 3;

/// Empty if the coupons are of this material, or of another brand of its polymer.
std::string why_unknown(const Model& model, const Trait& material) {
  const TraitAxis* tested = model.space.axis(kMaterialTrait);
  if (tested != nullptr && std::ranges::count(tested->levels, material.key, &Trait::key) > 0) return {};
  std::vector<std::string> known;
  if (tested == nullptr) known.push_back(model.physics.polymer().name);
  for (std::size_t i = 0; tested != nullptr && i < tested->levels.size(); ++i)
    known.push_back(tested->levels[i].text);
  if (std::ranges::any_of(known,
                          [&](const std::string& name) { return is_same_polymer(name, material.text); }))
    return {};
  return one_line(known.size() == 1 ? "the coupons are of " + known[0] + ", not of " + material.text
                                    : "no coupon is of " + material.text);
}

/// Fills in the setting, and returns its problem.
std::string fill_in(const Model& model, Setting& setting) {
  if (const Trait* material = setting.trait(kMaterialTrait)) {
    if (std::string problem = why_unknown(model, *material); !problem.empty()) return problem;
  }
  if (!model.physics.others().empty() && model.temperatures.is_factor && !is_known(setting.temperature))
    return "temperature is missing";
  const std::string problem = model.space.complete(setting);
  return problem.empty() ? why_impossible(setting, model.physics) : problem;
}

}  // namespace

ResponseModel::ResponseModel(ResidualProcess planned, std::optional<ResidualProcess> sensed)
    : planned_(std::move(planned)),
      sensed_(std::move(sensed)),
      interval_factor_(student_quantile(
          0.95, static_cast<double>(planned_.anchors().size()) * kFreedomPerSetting + kPriorFreedom)) {}

CompletedSetting Model::complete(Setting setting) const {
  std::string problem = fill_in(*this, setting);
  return {std::move(setting), std::move(problem)};
}

CompletedSetting Model::complete_solid(Setting setting) const {
  const double most_solid = range.tested("filled_share").high;
  if (setting.infill < std::min(most_solid, 1.0)) {
    return {setting,
            fmt::format(
                "the setting has {:.0f}% infill, and only the most solid print that was tested has a card",
                100 * setting.infill)};
  }
  setting.angle = space.states_angle() ? 0 : kMissing;
  setting.infill = most_solid;
  return complete(std::move(setting));
}

double Model::distance(const Operation& operation) const {
  return std::max(range.distance(operation), space.distance(operation.setting));
}

std::vector<std::string> Model::reasons_outside(const Operation& operation) const {
  std::vector<std::string> reasons = range.reasons(operation);
  space.distance(operation.setting, &reasons);
  return reasons;
}

Site Model::site(Response response, const Operation& operation, double& linked) const {
  Site result{features(operation.setting), operation.setting.across(),
              std::vector<double>(physics.values(response).size()), space.label_count()};
  linked = physics.predict_linked(response, operation, result.sensitivity);
  return result;
}

Operation Model::operate(Setting setting) const {
  setting.temperature = temperatures.effective(setting.temperature);
  return physics.operate(setting);
}

std::vector<double> Model::features(const Setting& setting) const {
  constexpr double kLargeTemperatureStep = 40;
  std::vector<double> result{
      std::log(setting.layer_height / kMillimetre),
      std::log(setting.nozzle / kMillimetre),
      std::log(setting.speed / kMillimetre),
      setting.across(),
      2 * std::log(setting.width() / setting.nozzle),
      temperatures.is_factor ? (setting.temperature - temperatures.usual) / kLargeTemperatureStep : 0};
  space.add_features(setting, result);
  return result;
}

Prediction Model::predict(Response response, const Operation& operation) const {
  if (!predicts(response)) return {};
  const ResidualProcess& process = residuals[response]->process_for(operation.setting);
  double linked_physics = 0;
  ResidualEstimate linked = process.predict(site(response, operation, linked_physics));
  const double distance = this->distance(operation);
  // Strength beyond the physics is credited only where coupons show it. A shortfall stays.
  if (response == Response::strength && linked.mean > 0) linked.mean *= std::exp(-distance);
  linked.mean += linked_physics;
  const Link& link = physics.link(response);
  const std::optional<Regression>& regression = regressions[response];
  if (regression) {
    const double value = regression->predict(operation);
    const double mean =
        regression->on_physics ? linked_physics + value : link.forward(std::max(value, 1e-6 * link.typical));
    // A regressor has no variance of its own. It is taken as no surer than its held-out error, nor than the
    // default model, from which it may also stray.
    linked.model_variance = std::max(linked.model_variance + std::pow(mean - linked.mean, 2),
                                     std::pow(regression->held_out_error, 2) - linked.scatter_variance);
    linked.mean = mean;
  }
  // A Gaussian process stops growing more doubtful with distance, and the physics may fail in new ways.
  const double beyond = distance * std::max(stage_of(response).scatter, std::sqrt(linked.model_variance));
  linked.model_variance += beyond * beyond;

  const double spread = std::sqrt(linked.model_variance + linked.scatter_variance);
  const double reach = residuals[response]->interval_factor() * spread;
  // Two-point Gauss-Hermite quadrature takes the mean back from the link's scale.
  const double value = (link.inverse(linked.mean - spread) + link.inverse(linked.mean + spread)) / 2;
  if (regression) {
    return {regression->on_physics ? link.inverse(linked_physics) : kMissing, link.inverse(linked.mean),
            link.inverse(linked.mean - reach), link.inverse(linked.mean + reach), linked};
  }
  // Far from the data the mean of a skewed doubt would grow with it, so it stops at a quarter over the
  // median.
  return {link.inverse(linked_physics), std::min(value, 1.25 * link.inverse(linked.mean)),
          link.inverse(linked.mean - reach), link.inverse(linked.mean + reach), linked};
}

Predictions Model::predict(const Setting& setting) const {
  const Operation operation = operate(setting);
  Predictions predictions{.extrapolated = distance(operation) > 0};
  for (const ResponseInfo& response : kResponses)
    predictions.of[response.value] = predict(response.value, operation);
  return predictions;
}

double Model::lower_bound(Response response, const Operation& operation, double share_below) const {
  const ResidualEstimate linked = predict(response, operation).linked;
  const ResidualProcess& process = residuals[response]->process_for(operation.setting);
  const double freedom = static_cast<double>(process.repeats()) + kPriorFreedom;
  const double drop = -normal_quantile(share_below) * std::sqrt(linked.scatter_variance);
  // The percentile is in doubt through the mean, and through the scatter that was learnt from few prints.
  const double doubt = std::sqrt(linked.model_variance + drop * drop / (2 * freedom));
  const double factor = residuals[response]->interval_factor();
  // What differs between batches counts as doubt, and must not make the bound lie above the plain percentile.
  const double plain = normal_quantile(share_below) / normal_quantile(0.05) * factor *
                       std::sqrt(linked.model_variance + linked.scatter_variance);
  return physics.link(response).inverse(linked.mean - std::max(drop + factor * doubt, plain));
}

}  // namespace beadwise
