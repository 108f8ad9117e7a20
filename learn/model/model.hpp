#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "learn/model/calibrated_range.hpp"
#include "learn/model/factors.hpp"
#include "learn/model/residual_process.hpp"
#include "learn/model/setting_space.hpp"
#include "learn/model/tested_strength.hpp"
#include "learn/regressors/pipeline.hpp"
#include "solver/process/process_model.hpp"

namespace beadwise {

/// One response at one setting. The four values are missing if the coupons did not measure the response.
/// `low` is no design allowable: `Model::lower_bound` gives those.
struct Prediction {
  double physics = kMissing;  ///< The calibrated physics alone. Missing if a regressor replaces it.
  double value = kMissing;    ///< The mean of a new coupon: the physics plus the residual.
  double low = kMissing;      ///< With `high`, the 90% interval of a new coupon from a new print.
  double high = kMissing;
  ResidualEstimate linked;  ///< The mean, physics included, and the variances on the scale of the `Link`.

  [[nodiscard]] double residual() const { return value - physics; }
};

/// Every response at one setting.
struct Predictions {
  ByResponse<Prediction> of;
  bool extrapolated = false;  ///< The setting lies outside what the coupons cover.
};

/// The Gaussian processes on one response's residual, which is the measurement less the calibrated physics.
class ResponseModel {
 public:
  /// `planned` serves a print that is yet to be made, so its variance includes the uncertainty of the speed
  /// ratio (measured over commanded filament speed). `sensed` serves a print whose speed ratio was measured.
  ResponseModel(ResidualProcess planned, std::optional<ResidualProcess> sensed);

  [[nodiscard]] const ResidualProcess& planned() const { return planned_; }
  [[nodiscard]] const std::optional<ResidualProcess>& sensed() const { return sensed_; }
  [[nodiscard]] const ResidualProcess& process_for(const Setting& setting) const {
    return sensed_ && setting.is_sensed() ? *sensed_ : planned_;
  }
  /// Student's 95% quantile, which allows for variances learnt from few settings.
  [[nodiscard]] double interval_factor() const { return interval_factor_; }

 private:
  ResidualProcess planned_;
  std::optional<ResidualProcess> sensed_;
  double interval_factor_;
};

/// A regressor that takes the place of the residual's mean, or of the whole prediction.
struct Regression {
  bool on_physics = true;  ///< Whether it predicts the residual of the physics, or the response itself.
  Factors factors;
  std::shared_ptr<const Pipeline> pipeline;
  double held_out_error = 0;  ///< The error on settings left out of the training, on the link's scale.

  /// With `on_physics`, the residual on the link's scale. Without, the response.
  [[nodiscard]] double predict(const Operation& operation) const {
    return pipeline->predict(factors.rows({&operation, 1}))[0];
  }
};

/// The nozzle temperatures of the coupons.
struct Temperatures {
  /// The coupons' median, which is taken for a setting without a temperature. Missing if the coupons are of
  /// several polymers and state none: each polymer then has its usual print temperature.
  double usual = kMissing;
  Range tested;
  /// The share of a difference within `tested` that is taken as real, and not as an offset between sensors.
  double reliability = 1;
  bool is_factor = false;  ///< Whether the residual depends on temperature. The physics always does.

  /// The temperature that the physics is given: the reading, drawn toward `usual` as far as it is unreliable.
  [[nodiscard]] double effective(double reading) const {
    if (!is_known(usual)) return reading;
    return is_known(reading)
               ? reading - (1 - reliability) * (std::clamp(reading, tested.low, tested.high) - usual)
               : usual;
  }
};

/// The table that a model was fitted to.
struct FitRecord {
  std::string source;
  std::string sha256;
  std::size_t rows = 0;
  std::size_t coupons = 0;  ///< The rows that were kept after screening.
  std::size_t settings = 0;
  std::size_t prints = 0;
  std::vector<std::pair<std::string, std::string>> columns;  ///< Each field, with the header of its column.
  std::vector<Finding> findings;
  std::vector<std::string> cautions;  ///< Warnings that go into the notes of every card from this model.
  bool has_thin_direction = false;    ///< Xt, Yt or Zt was tested on too few specimens for a basis value.
};

/// The result of `Model::complete`. Use `setting` only if `problem` is empty.
struct CompletedSetting {
  Setting setting;
  std::string problem;  ///< Why the model cannot predict it; empty if it can.
};

/// Predicts extrusion force, speed ratio, strength and modulus from print settings: calibrated physics plus a
/// learnt residual (docs/theory.md). Get one from `fit_model` or `read_model`. Const calls are safe from any
/// thread.
///
/// A setting goes through `complete`, then `operate`, then `predict` or `lower_bound`. Only `complete` checks
/// it. Outside the coupons' range a prediction is still made, with a wider interval; `distance` tells when
/// that is so.
struct Model {
  ProcessModel physics;
  ByResponse<std::vector<Estimate>> estimates;  ///< The calibrated constants, with their standard errors.
  ByResponse<std::optional<ResponseModel>> residuals;
  CalibratedRange range;
  Temperatures temperatures;
  FitRecord record;
  ByResponse<std::optional<Regression>> regressions;
  SettingSpace space;
  std::vector<TestedStrength> tested;  ///< The results of its table in compression, shear and bending.

  /// Whether any coupon measured this response.
  [[nodiscard]] bool predicts(Response response) const { return residuals[response].has_value(); }
  /// The setting with what the coupons had in common filled in. Every value that it states is kept.
  [[nodiscard]] CompletedSetting complete(Setting setting) const;
  /// As `complete`, for a pull along the beads of the most solid print that was tested, which is what a card
  /// describes. A setting that states less infill than that print's gets a `problem`.
  [[nodiscard]] CompletedSetting complete_solid(Setting setting) const;
  /// The state of the extrusion at a complete setting, at its effective temperature.
  [[nodiscard]] Operation operate(Setting setting) const;
  /// How far the operation lies outside the coupons' settings and traits, as `CalibratedRange::distance`; 0
  /// within.
  [[nodiscard]] double distance(const Operation& operation) const;
  /// A phrase for each setting or trait that lies outside. It is for people: code should test `distance`.
  [[nodiscard]] std::vector<std::string> reasons_outside(const Operation& operation) const;
  /// The input of this response's Gaussian process. `linked` receives the physics' value on the link's scale.
  Site site(Response response, const Operation& operation, double& linked) const;
  /// The coordinates of a setting in the Gaussian process, scaled so that 1 is a large change.
  [[nodiscard]] std::vector<double> features(const Setting& setting) const;

  [[nodiscard]] Prediction predict(Response response, const Operation& operation) const;
  /// Every response at a complete setting. It does not check the setting, as `predict_settings` does.
  [[nodiscard]] Predictions predict(const Setting& setting) const;

  /// The value that no more than `share_below` of new coupons fall below, with 95% confidence: 0.1 gives the
  /// B-basis and 0.01 the A-basis. It is never negative. The model must predict the response.
  [[nodiscard]] double lower_bound(Response response, const Operation& operation, double share_below) const {
    return lower_bound(response, operation, predict(response, operation), share_below);
  }
  /// The same, from the prediction for that operation.
  [[nodiscard]] double lower_bound(Response response, const Operation& operation,
                                   const Prediction& prediction, double share_below) const;
};

}  // namespace beadwise
