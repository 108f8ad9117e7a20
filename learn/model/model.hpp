#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "learn/model/calibrated_range.hpp"
#include "learn/model/factors.hpp"
#include "learn/model/residual_process.hpp"
#include "learn/model/setting_space.hpp"
#include "learn/regressors/pipeline.hpp"
#include "solver/process/process_model.hpp"

namespace beadwise {

/// One response at one setting. All values are missing if the coupons did not measure it.
struct Prediction {
  double physics = kMissing;  ///< Missing for a regressor that stands alone.
  double value = kMissing;    ///< The mean of a new coupon: the physics plus the residual.
  double low = kMissing;      ///< With `high`, the 90% interval of a new coupon from a new print.
  double high = kMissing;
  ResidualEstimate linked;  ///< The mean and variances on the link's scale, physics included.

  [[nodiscard]] double residual() const { return value - physics; }
};

struct Predictions {
  ByResponse<Prediction> of;
  bool extrapolated = false;
};

/// What was learnt of one response's residual.
class ResponseModel {
 public:
  /// `planned` is fitted to the physics at the settings alone, so its variance holds the doubt about the
  /// speed ratio. `sensed` is fitted to the physics with the measured ratio.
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
  bool on_physics = true;
  Factors factors;
  std::shared_ptr<const Pipeline> pipeline;
  double held_out_error = 0;  ///< Over whole settings, on the link's scale.

  /// The residual on the link's scale, or else the response.
  [[nodiscard]] double predict(const Operation& operation) const {
    return pipeline->predict(factors.rows({&operation, 1}))[0];
  }
};

/// The nozzle temperatures of the coupons.
struct Temperatures {
  double usual = kMissing;  ///< Their median, for a setting that gives none. Missing: its polymer's own.
  Range tested;
  /// The share of a difference within that range that is real, and not an offset between sensors.
  double reliability = 1;
  bool is_factor = false;  ///< Whether the residual depends on temperature. The physics always does.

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
  std::size_t coupons = 0;
  std::size_t settings = 0;
  std::size_t prints = 0;
  std::vector<std::pair<std::string, std::string>> columns;
  std::vector<Finding> findings;
  std::vector<std::string> cautions;
};

/// A setting that a model can work with, unless it has a problem.
struct CompletedSetting {
  Setting setting;
  std::string problem;  ///< Why the model cannot predict it; empty if it can.
};

/// Calibrated physics plus a learnt residual. Const calls are safe from any thread.
struct Model {
  ProcessModel physics;
  ByResponse<std::vector<Estimate>> estimates;
  ByResponse<std::optional<ResponseModel>> residuals;
  CalibratedRange range;
  Temperatures temperatures;
  FitRecord record;
  ByResponse<std::optional<Regression>> regressions;
  SettingSpace space;

  [[nodiscard]] bool predicts(Response response) const { return residuals[response].has_value(); }
  /// The setting with what the coupons had in common filled in. Every value that it states is kept.
  [[nodiscard]] CompletedSetting complete(Setting setting) const;
  /// As `complete`, for a pull along the beads of the most solid print that was tested, which is what a card
  /// describes. A setting that states less infill than that has a problem.
  [[nodiscard]] CompletedSetting complete_solid(Setting setting) const;
  /// For a complete setting.
  [[nodiscard]] Operation operate(Setting setting) const;
  /// How far it lies outside the coupons' settings and traits; 0 within.
  [[nodiscard]] double distance(const Operation& operation) const;
  [[nodiscard]] std::vector<std::string> reasons_outside(const Operation& operation) const;
  /// The setting as the residual of this response sees it, and in `linked` the physics there.
  Site site(Response response, const Operation& operation, double& linked) const;
  [[nodiscard]] std::vector<double> features(const Setting& setting) const;

  [[nodiscard]] Prediction predict(Response response, const Operation& operation) const;
  /// For a complete setting. It checks nothing: `predict_settings` does.
  [[nodiscard]] Predictions predict(const Setting& setting) const;

  /// The value that no more than `share_below` of new coupons fall below, with 95% confidence. Never
  /// negative.
  [[nodiscard]] double lower_bound(Response response, const Operation& operation, double share_below) const;
};

}  // namespace beadwise
