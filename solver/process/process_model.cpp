#include "solver/process/process_model.hpp"

#include <algorithm>

#include "solver/process/filament_heat.hpp"

namespace beadwise {
namespace {

/// The length of the longest straight pass over the coupon, at a raster `angle` to its length.
double pass_length(const Printer& printer, double angle) {
  return 1 / std::max(std::cos(angle) / printer.coupon_length, std::sin(angle) / printer.coupon_width);
}

}  // namespace

Bead bead_of(const Operation& operation) {
  const Printer& printer = *operation.printer;
  const Setting& setting = operation.setting;
  const double lag = mean_temperature_lag(operation.fourier(operation.feed));
  const double temperature = setting.temperature - lag * (setting.temperature - printer.inlet_temperature);
  return {setting.layer_height,        setting.width(),      setting.speed, temperature,
          printer.ambient_temperature, printer.heat_transfer};
}

const Stage& stage_of(Response response) {
  static constexpr ByResponse<const Stage*> kStages{
      {&kForceStage, &kSpeedRatioStage, &kStrengthStage, &kModulusStage}};
  return *kStages[response];
}

ProcessModel::ProcessModel(Polymer polymer, const Printer& printer, std::vector<Polymer> others)
    : polymer_(std::move(polymer)), printer_(printer), others_(std::move(others)) {
  std::vector<std::string> names;
  for (const ResponseInfo& response : kResponses) {
    const Stage& stage = stage_of(response.value);
    constants_[response.value] = stage.constants(polymer_);
    links_[response.value] = stage.link(polymer_);
    for (Constant& constant : constants_[response.value]) {
      if (const Node* given_prior = polymer_.constants.find(constant.name))
        constant.prior = given_prior->quantity(constant.dimension, constant.bounds);
      values_[response.value].push_back(constant.prior);
      names.push_back(constant.name);
    }
  }
  polymer_.constants.allow_only(names);
}

const Polymer& ProcessModel::polymer_at(const Setting& setting) const {
  const Trait* family = others_.empty() ? nullptr : setting.trait(kFamilyTrait);
  const auto found =
      family == nullptr ? others_.end() : std::ranges::find(others_, family->key, &Polymer::name);
  return found == others_.end() ? polymer_ : *found;
}

double ProcessModel::value(Response response, std::string_view name) const {
  const auto found = std::ranges::find(constants_[response], name, &Constant::name);
  return values_[response].at(static_cast<std::size_t>(found - constants_[response].begin()));
}

Polymer ProcessModel::calibrated_polymer() const {
  // The margin keeps a value that lies on a bound inside it after it is rounded for a file.
  constexpr double kBoundMargin = 1.0001;
  // A constant within this many standard deviations of its prior counts as not calibrated.
  constexpr double kLeastScore = 1e-3;
  Polymer result = polymer_;
  for (const ResponseInfo& response : kResponses) {
    for (std::size_t i = 0; i < values_[response.value].size(); ++i) {
      const Constant& constant = constants_[response.value][i];
      const double value = std::clamp(values_[response.value][i], constant.bounds.low * kBoundMargin,
                                      constant.bounds.high / kBoundMargin);
      if (std::abs(constant.score_of(value)) > kLeastScore)
        result.constants.set(constant.name, Node::from_quantity(value, constant.dimension));
    }
  }
  return result;
}

double ProcessModel::commanded_feed(const Setting& setting) const {
  return setting.layer_height * setting.width() * setting.speed / printer_.filament_area();
}

double ProcessModel::measured_ratio(const Setting& setting) const {
  return is_known(setting.feed) ? setting.feed / commanded_feed(setting) : setting.speed_ratio;
}

Operation ProcessModel::operate(const Setting& setting) const {
  Operation operation{&polymer_at(setting),
                      &polymer_,
                      &printer_,
                      setting,
                      commanded_feed(setting),
                      pass_length(printer_, setting.angle)};
  if (!is_known(setting.temperature)) operation.setting.temperature = operation.polymer->print_temperature;
  operation.feed = operation.commanded_feed;
  operation.required_force = resistance_of(values_[Response::force], operation);
  operation.mean_speed_fraction = mean_speed_fraction_of(values_[Response::speed_ratio], operation);
  operation.expected_ratio = std::max(predict(Response::speed_ratio, operation), kPossibleSpeedRatio.low);
  operation.speed_ratio = setting.is_sensed() ? measured_ratio(setting) : operation.expected_ratio;
  operation.feed = operation.speed_ratio * operation.commanded_feed / operation.mean_speed_fraction;
  operation.weld_time = weld_time(*operation.polymer, bead_of(operation),
                                  operation.pass_length / (setting.speed * operation.mean_speed_fraction));
  operation.voids = voids_of(values_[Response::strength], operation);
  return operation;
}

double ProcessModel::predict(Response response, const Operation& operation) const {
  return stage_of(response).evaluate(values_[response], operation, {});
}

double ProcessModel::predict_linked(Response response, const Operation& operation,
                                    std::span<double> sensitivity) const {
  const double value = stage_of(response).evaluate(values_[response], operation, sensitivity);
  const double slope = sensitivity.empty() ? 0 : links_[response].slope(value);
  for (std::size_t i = 0; i < sensitivity.size(); ++i) {
    sensitivity[i] *= slope * constants_[response][i].step_at(values_[response][i]);
  }
  return links_[response].forward(value);
}

}  // namespace beadwise
