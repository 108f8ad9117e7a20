#pragma once

#include "learn/explain/explanation.hpp"
#include "learn/model_fit.hpp"
#include "learn/statistics/coupon_statistics.hpp"
#include "learn/statistics/validation.hpp"

namespace beadwise {

/// Which coupons a model is scored on.
struct HoldOut {
  enum class Kind : std::uint8_t {
    settings,  ///< Whole settings, in `folds` folds.
    random,    ///< A fifth of each raster angle. Replicates fall on both sides, which flatters the scores.
    levels,    ///< Each level of `factor` in turn.
  };
  Kind kind = Kind::settings;
  std::size_t folds = 5;
  const Factor* factor = nullptr;  ///< For `Kind::levels`: one of the model's factors.
};

struct StudyOptions {
  HoldOut hold_out;
  SearchOptions regressors;  ///< The regressors to score beside the default model.
  Progress progress;
};

/// The scores of one response on held-out coupons.
struct ResponseScores {
  Response response;
  RegressionData data;
  double replicate_scatter;   ///< No model of the settings can do better.
  std::vector<Score> scores;  ///< One for each of `Validation::models`.
  double coverage;            ///< The share of coupons within the default model's 90% intervals.
};

struct HeldOutScores {
  std::size_t folds = 0;  ///< Zero, and nothing is scored, if the coupons have only one setting.
  Validation validation;
  std::vector<ResponseScores> responses;  ///< One for each response that was measured.
};

/// Fits each model again without the coupons that it is scored on. The result points into the fit's model.
HeldOutScores score_held_out(const Model& model, const CouponTable& table, const StudyOptions& options = {});

/// How the training of the best network went.
struct NetworkTraining {
  Candidate candidate;
  std::vector<std::array<double, 2>> losses;  ///< By epoch: on the training rows, and on those held back.
};

struct ResponseStudy {
  /// Pairs of the number of settings fitted and the error on the other settings.
  std::vector<std::array<double, 2>> learning_curve;
  std::optional<NetworkTraining> network;  ///< Empty unless the network is among the regressors.
  QuadraticSurface surface;
  AnovaByAngle anova;
};

struct Study {
  HeldOutScores held_out;
  std::vector<ResponseStudy> responses;  ///< In the order of `held_out.responses`.
  Correlations correlations;
  Explanations explanations;  ///< The Shapley values of up to 100 coupons.
};

/// Held-out scores, learning curves, classical statistics and Shapley values. The result points into the
/// fit's model.
Study study_coupons(const CouponFit& fit, const StudyOptions& options = {});

}  // namespace beadwise
