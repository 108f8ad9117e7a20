#pragma once

#include <span>
#include <vector>

#include "solver/process/bead_heat.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {

const Stage& stage_of(Response response);
/// As it leaves the nozzle.
Bead bead_of(const Operation& operation);

/// The physics of printing one polymer on one printer: from a setting to force, speed ratio, strength and
/// modulus. It starts at its priors. Const calls are safe from any thread.
class ProcessModel {
 public:
  /// A setting whose material is of the family of one of the `others` is worked out with that polymer.
  ProcessModel(Polymer polymer, const Printer& printer, std::vector<Polymer> others = {});

  [[nodiscard]] const Polymer& polymer() const { return polymer_; }
  [[nodiscard]] const std::vector<Polymer>& others() const { return others_; }
  [[nodiscard]] const Polymer& polymer_at(const Setting& setting) const;
  [[nodiscard]] const Printer& printer() const { return printer_; }
  [[nodiscard]] const std::vector<Constant>& constants(Response response) const {
    return constants_[response];
  }
  [[nodiscard]] const std::vector<double>& values(Response response) const { return values_[response]; }
  [[nodiscard]] double value(Response response, std::string_view name) const;
  /// The polymer, with each constant that has left its prior as a prior.
  [[nodiscard]] Polymer calibrated_polymer() const;
  [[nodiscard]] const Link& link(Response response) const { return links_[response]; }
  void set_values(Response response, std::vector<double> values) { values_[response] = std::move(values); }

  /// The filament speed that lays the commanded bead: 4 h w U / (pi d^2).
  [[nodiscard]] double commanded_feed(const Setting& setting) const;
  /// The speed ratio that a setting's sensors give, or `kMissing`.
  [[nodiscard]] double measured_ratio(const Setting& setting) const;

  /// The result points into this model, and holds until the model changes or moves.
  [[nodiscard]] Operation operate(const Setting& setting) const;

  [[nodiscard]] double predict(Response response, const Operation& operation) const;
  /// The prediction on the link's scale, and in `sensitivity` its change for one prior standard deviation of
  /// each constant.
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
