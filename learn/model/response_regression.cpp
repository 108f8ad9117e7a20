#include "learn/model/response_regression.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "learn/model/coupon_groups.hpp"

namespace beadwise {
namespace {

std::vector<Candidate> candidates_of(const RegressorKind& kind, const SearchOptions& options) {
  std::vector<TuningAxis> axes = kind.axes;
  for (TuningAxis& axis : axes) {
    if (options.tuning.contains(axis.name)) axis.values = options.tuning.at(axis.name);
  }
  std::vector<Candidate> candidates;
  for (const auto& [name, scaling] : kScalings) {
    if (options.scaling ? scaling != options.scaling
                        : scaling != Scaling::standard && !kind.depends_on_scaler)
      continue;
    for (const Tuning& tuning : grid_of(axes)) candidates.push_back({&kind, scaling, tuning});
  }
  return candidates;
}

}  // namespace

RegressionData::RegressionData(const Model& model, std::span<const Coupon> all, Response response) {
  const Indices setting_of = setting_numbers(all);
  const Link& link = model.physics.link(response);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double value = beadwise::measured(all[i], response, model.physics);
    if (!is_known(value)) continue;
    coupons.push_back(i);
    operations.push_back(model.operate(all[i].setting));
    settings.push_back(setting_of[i]);
    measured.push_back(value);
    residuals.push_back(link.forward(value) - model.physics.predict_linked(response, operations.back(), {}));
  }
  factors = Factors::varied_in(model.space.factors(), operations, model.temperatures.is_factor);
  inputs = factors.rows(operations);
}

std::vector<Regression> search_regressions(const Model& model, const RegressionData& data, Response response,
                                           bool on_physics, const SearchOptions& options) {
  // Both are chosen to bound the time of the search, at the cost of a noisier ranking of the candidates.
  constexpr std::size_t kFolds = 3;
  constexpr std::size_t kMostRows = 1000;
  const std::vector<double>& target = on_physics ? data.residuals : data.measured;
  const Indices sample = even_sample(target.size(), kMostRows);
  const Scaler scaler(as_column(target), Scaling::standard);
  std::vector<Candidate> candidates;
  for (const RegressorKind* kind : options.kinds)
    std::ranges::copy(candidates_of(*kind, options), std::back_inserter(candidates));
  const Eigen::VectorXd errors =
      cross_validate(candidates, data.inputs(sample, Eigen::all), scaler(as_column(target)(sample)),
                     grouped_folds(select(data.settings, sample), kFolds, options.seed), options.seed);
  // An error in the response itself is put on the link's scale at the mean response.
  const double to_link =
      scaler.spreads[0] * (on_physics ? 1 : model.physics.link(response).slope(scaler.centres[0]));
  std::vector<Regression> regressions(options.kinds.size());
  parallel_for(regressions.size(), [&](std::size_t k) {
    std::optional<Eigen::Index> best;
    for (Eigen::Index i = 0; i < errors.size(); ++i) {
      if (candidates[i].kind == options.kinds[k] && (!best || errors[i] < errors[*best])) best = i;
    }
    regressions[k] = {on_physics, data.factors,
                      std::make_shared<Pipeline>(candidates[*best], data.inputs, target, options.seed),
                      is_known(errors[*best]) ? std::sqrt(errors[*best]) * to_link : 0};
  });
  return regressions;
}

const Regression& best_of(const std::vector<Regression>& regressions) {
  return *std::ranges::min_element(regressions, {}, &Regression::held_out_error);
}

}  // namespace beadwise
