#pragma once

#include <span>
#include <vector>

#include "solver/process/bead_heat.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {

const Stage& stage_of(Response response);
/// The bead that an operation lays. It is cooler than the nozzle if the filament has no time to heat through.
Bead bead_of(const Operation& operation);

/// The physics of printing one polymer on one printer: it predicts force, speed ratio, strength and modulus
/// from a print setting. Its constants are at their priors until `calibrate` fits them. It has neither the
/// learnt residual nor the uncertainty of a prediction; `Model` adds those. Const calls are safe from any
/// thread.
class ProcessModel {
 public:
  /// The constants describe `polymer`. A setting whose material family is the name of one of the `others`
  /// uses the properties of that polymer instead, with the same constants.
  ProcessModel(Polymer polymer, const Printer& printer, std::vector<Polymer> others = {});

  [[nodiscard]] const Polymer& polymer() const { return polymer_; }
  [[nodiscard]] const std::vector<Polymer>& others() const { return others_; }
  /// The polymer whose properties apply to a setting.
  [[nodiscard]] const Polymer& polymer_at(const Setting& setting) const;
  [[nodiscard]] const Printer& printer() const { return printer_; }
  [[nodiscard]] const std::vector<Constant>& constants(Response response) const {
    return constants_[response];
  }
  /// The current values of a response's constants, in the order of `constants(response)`.
  [[nodiscard]] const std::vector<double>& values(Response response) const { return values_[response]; }
  /// The current value of one constant. Throws `std::out_of_range` if the response has none of that name.
  [[nodiscard]] double value(Response response, std::string_view name) const;
  /// The polymer, with the current value of each constant that calibration has moved stored as its new prior.
  [[nodiscard]] Polymer calibrated_polymer() const;
  [[nodiscard]] const Link& link(Response response) const { return links_[response]; }
  void set_values(Response response, std::vector<double> values) { values_[response] = std::move(values); }

  /// The filament speed that lays the commanded bead: 4 h w V / (pi d^2), for layer height h, bead width w,
  /// head speed V and filament diameter d.
  [[nodiscard]] double commanded_feed(const Setting& setting) const;
  /// Measured over commanded filament speed, or `kMissing` if the setting has no measurement.
  [[nodiscard]] double measured_ratio(const Setting& setting) const;

  /// Works out the state of the process at a setting, which needs a layer height, a nozzle and a speed. The
  /// result points into this model, and is valid only until the model changes or moves.
  [[nodiscard]] Operation operate(const Setting& setting) const;

  [[nodiscard]] double predict(Response response, const Operation& operation) const;
  /// The prediction on the scale of the response's `Link`. Unless `sensitivity` is empty, it receives the
  /// change of that prediction per prior standard deviation of each constant.
  double predict_linked(Response response, const Operation& operation, std::span<double> sensitivity) const;

 private:
  Polymer polymer_;
  Printer printer_;
  std::vector<Polymer> others_;
  ByResponse<std::vector<Constant>> constants_;
  ByResponse<std::vector<double>> values_;
  ByResponse<Link> links_;
};

}  // namespace beadwise
