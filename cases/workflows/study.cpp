#include "cases/workflows/study.hpp"

#include "learn/regressors/network.hpp"

namespace beadwise {
namespace {

/// The folds that the options ask for. There are none if settings are to be held out and the table has only
/// one.
Folds folds_of(const Model& model, std::span<const Coupon> coupons, std::span<const ResponseScores> responses,
               const StudyOptions& options) {
  const HoldOut& hold_out = options.hold_out;
  if (hold_out.kind == HoldOut::Kind::settings) {
    if (hold_out.folds < 2) throw ParameterError("folds", "is below 2", "Give 2 or more");
    Folds folds = hold_out_settings(coupons, hold_out.folds, options.regressors.seed);
    return folds.size() > 1 ? folds : Folds();
  }
  const bool is_random = hold_out.kind == HoldOut::Kind::random;
  if (!is_random && hold_out.factor == nullptr)
    throw ParameterError("hold_out", "names no factor", "Choose one of the model's factors");
  Folds folds = is_random ? hold_out_at_random(coupons, options.regressors.seed)
                          : hold_out_levels(model, coupons, *hold_out.factor);
  const auto has_factor = [&](const ResponseScores& scored) {
    return std::ranges::count(scored.data.factors.list, hold_out.factor) > 0;
  };
  if (folds[0].empty() || folds[0].size() == coupons.size() ||
      (!is_random && std::ranges::none_of(responses, has_factor)))
    throw ParameterError("hold_out",
                         is_random ? "needs three or more coupons"
                                   : "needs two or more levels of " + fold(hold_out.factor->name),
                         "Hold out settings instead");
  return folds;
}

/// Finds the best network for the response without the physics, and trains it again to record its losses.
NetworkTraining train_best_network(const Model& model, const ResponseScores& scored,
                                   const RegressorKind* network, SearchOptions search) {
  search.kinds = {network};
  NetworkTraining training{
      search_regressions(model, scored.data, scored.response, false, search)[0].pipeline->candidate()};
  const Indices sample = even_sample(scored.data.measured.size(), network->most_rows);
  const RowMatrix inputs = scored.data.inputs(sample, Eigen::all);
  const RowMatrix target = as_column(select(scored.data.measured, sample));
  train_network(Scaler(inputs, training.candidate.scaling)(inputs),
                column_values(Scaler(target, Scaling::standard)(target), 0), training.candidate.tuning,
                search.seed, &training.losses);
  return training;
}

}  // namespace

HeldOutScores score_held_out(const Model& model, const CouponTable& table, const StudyOptions& options) {
  HeldOutScores result;
  for (const Response response : kStudiedResponses) {
    if (!model.predicts(response)) continue;
    RegressionData data(model, table.coupons, response);
    const double scatter = replicate_scatter(data);
    result.responses.push_back({response, std::move(data), scatter, {}, kMissing});
  }
  const Folds folds = folds_of(model, table.coupons, result.responses, options);
  if (folds.empty()) return result;
  result.folds = folds.size();
  result.validation = validate(model, table, folds, options.regressors, options.progress);
  for (ResponseScores& scored : result.responses) {
    for (const HeldOut& held_out : result.validation.models)
      scored.scores.push_back(
          score(scored.data.measured, select(held_out.predicted[scored.response], scored.data.coupons)));
    scored.coverage = coverage(result.validation, scored.data, scored.response);
  }
  return result;
}

Study study_coupons(const CouponFit& fit, const StudyOptions& options) {
  constexpr std::size_t kMostExplained = 100;  // Chosen: the time of the Shapley values grows in proportion.
  const auto& [model, table] = fit;
  Study study{score_held_out(model, table, options)};
  StepCounter steps(options.progress, "Learning curves", 1 + study.held_out.responses.size());
  const auto curves = learning_curve(model, table, options.regressors.seed, options.progress);
  steps.advance();
  const auto network = std::ranges::find(options.regressors.kinds, "network", &RegressorKind::name);
  std::vector<Response> responses;
  for (const ResponseScores& scored : study.held_out.responses) {
    responses.push_back(scored.response);
    study.responses.push_back({curves[scored.response], std::nullopt,
                               quadratic_surface(scored.data, scored.response),
                               anova_by_angle(scored.data, scored.response)});
    if (network != options.regressors.kinds.end())
      study.responses.back().network = train_best_network(model, scored, *network, options.regressors);
    steps.advance();
  }
  study.correlations = correlations_of(model, table.coupons, responses);
  study.explanations = explain_coupons(model, table.coupons, kMostExplained, options.progress.unreported());
  return study;
}

}  // namespace beadwise
