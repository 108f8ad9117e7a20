#include "learn/model/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numeric/statistics.hpp"
#include "core/text.hpp"
#include "learn/screening/screening.hpp"

namespace beadwise {
namespace {

/// What the priors on the variances are worth, in degrees of freedom. A chosen value: a higher one narrows
/// the intervals of a small table.
constexpr double kPriorFreedom = 3;
/// The settings share their degrees of freedom among three variances: the smooth part, the part peculiar to a
/// setting, and that of a print.
constexpr double kFreedomPerSetting = 1.0 / 3;
/// Far from the data, the mean of a skewed distribution would grow with its variance. It is capped at this
/// multiple of the median, a chosen value that keeps uncertainty from raising a prediction much.
constexpr double kMostMeanOverMedian = 1.25;

/// Why the model cannot predict this material. Empty if coupons are of it, or of another brand of its
/// polymer.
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

/// Fills in the setting, and returns why it cannot be predicted, or an empty string.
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
    return {
        setting,
        fmt::format(
            "the setting has {:.0f}% infill, but a card describes only the most solid print that was tested",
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
  // Chosen scales, which set the prior of each length scale: 40 K, or a factor of √e in the bead's width over
  // the nozzle, weighs as much as a factor of e in layer height, nozzle or speed.
  constexpr double kLargeTemperatureStep = 40;
  constexpr double kWidthWeight = 2;
  std::vector<double> result{
      std::log(setting.layer_height / kMillimetre),
      std::log(setting.nozzle / kMillimetre),
      std::log(setting.speed / kMillimetre),
      setting.across(),
      kWidthWeight * std::log(setting.width() / setting.nozzle),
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
  // A residual that raises the strength fades outside the calibrated range. One that lowers it stays.
  if (response == Response::strength && linked.mean > 0) linked.mean *= std::exp(-distance);
  linked.mean += linked_physics;
  const Link& link = physics.link(response);
  const std::optional<Regression>& regression = regressions[response];
  if (regression) {
    const double value = regression->predict(operation);
    const double mean =
        regression->on_physics ? linked_physics + value : link.forward(std::max(value, 1e-6 * link.typical));
    // A regressor has no variance of its own. It gets the Gaussian process's variance plus the square of
    // their disagreement, or what its held-out error implies if that is more.
    linked.model_variance = std::max(linked.model_variance + std::pow(mean - linked.mean, 2),
                                     std::pow(regression->held_out_error, 2) - linked.scatter_variance);
    linked.mean = mean;
  }
  // The variance of a Gaussian process levels off far from the data, but there the physics may fail in new
  // ways. So a term is added that keeps growing with the distance.
  const double extrapolation_error =
      distance * std::max(stage_of(response).scatter, std::sqrt(linked.model_variance));
  linked.model_variance += extrapolation_error * extrapolation_error;

  const double spread = std::sqrt(linked.model_variance + linked.scatter_variance);
  const double half_width = residuals[response]->interval_factor() * spread;
  // Two-point Gauss-Hermite quadrature takes the mean back from the link's scale.
  const double value = (link.inverse(linked.mean - spread) + link.inverse(linked.mean + spread)) / 2;
  if (regression) {
    return {regression->on_physics ? link.inverse(linked_physics) : kMissing, link.inverse(linked.mean),
            link.inverse(linked.mean - half_width), link.inverse(linked.mean + half_width), linked};
  }
  return {link.inverse(linked_physics), std::min(value, kMostMeanOverMedian * link.inverse(linked.mean)),
          link.inverse(linked.mean - half_width), link.inverse(linked.mean + half_width), linked};
}

Predictions Model::predict(const Setting& setting) const {
  const Operation operation = operate(setting);
  Predictions predictions{.extrapolated = distance(operation) > 0};
  for (const ResponseInfo& response : kResponses)
    predictions.of[response.value] = predict(response.value, operation);
  return predictions;
}

double Model::lower_bound(Response response, const Operation& operation, const Prediction& prediction,
                          double share_below) const {
  const ResidualEstimate& linked = prediction.linked;
  const ResidualProcess& process = residuals[response]->process_for(operation.setting);
  const double freedom = static_cast<double>(process.repeats()) + kPriorFreedom;
  const double drop = -normal_quantile(share_below) * std::sqrt(linked.scatter_variance);
  // The percentile is uncertain through the mean, and through the scatter, which was learnt from few prints.
  const double uncertainty = std::sqrt(linked.model_variance + drop * drop / (2 * freedom));
  const double factor = residuals[response]->interval_factor();
  // Differences between batches are part of the model's variance, and not of the scatter. Where they
  // dominate, the bound must still not lie above the same percentile of the predictive distribution.
  const double predictive_drop = normal_quantile(share_below) / normal_quantile(0.05) * factor *
                                 std::sqrt(linked.model_variance + linked.scatter_variance);
  return physics.link(response).inverse(linked.mean - std::max(drop + factor * uncertainty, predictive_drop));
}

}  // namespace beadwise
