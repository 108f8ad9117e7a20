#include "learn/statistics/validation.hpp"

#include <algorithm>
#include <random>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "learn/model/coupon_groups.hpp"
#include "learn/model_fit.hpp"

namespace beadwise {
namespace {

/// A fold's steps of progress: the default model, and then the regressors of each response alone and on the
/// physics.
constexpr std::size_t kStepsPerFold = 1 + 2 * kStudiedResponses.size();

Folds folds_of(const Indices& fold_of_coupon) {
  Folds folds(std::ranges::max(fold_of_coupon) + 1);
  for (std::size_t i = 0; i < fold_of_coupon.size(); ++i) folds[fold_of_coupon[i]].push_back(i);
  return folds;
}

/// The coupons that are not held out, and the model fitted to them. There is no model if none has a result.
struct Trained {
  CouponTable table;
  std::optional<Model> model;

  Trained(const Model& whole, const CouponTable& all, const Indices& held_out) : table{all.source} {
    std::vector<bool> out(all.coupons.size());
    for (const std::size_t i : held_out) out[i] = true;
    for (std::size_t i = 0; i < out.size(); ++i) {
      if (!out[i]) table.coupons.push_back(all.coupons[i]);
    }
    const auto has_result = [](const Coupon& c) {
      return is_known(c.force) || is_known(c.strength) || is_known(c.modulus);
    };
    if (std::ranges::none_of(table.coupons, has_result)) return;
    CouponFit fit = screen_and_fit(std::move(table), whole.physics.polymer(), whole.physics.printer());
    model = std::move(fit.model);
    table = std::move(fit.table);
  }
};

void predict_with_default(const Trained& trained, const CouponTable& table, const Indices& held_out,
                          Validation& result) {
  const Model& model = *trained.model;
  for (const Response response : kStudiedResponses) {
    if (!model.predicts(response)) continue;
    const double constant = mean(RegressionData(model, trained.table.coupons, response).measured);
    for (const std::size_t i : held_out) {
      const Prediction p = model.predict(response, model.operate(table.coupons[i].setting));
      result.models[kConstantRow].predicted[response][i] = constant;
      result.models[kPhysicsRow].predicted[response][i] = p.physics;
      result.models[kDefaultModelRow].predicted[response][i] = p.value;
      result.intervals[response][i] = {p.low, p.high};
    }
  }
}

void predict_with_regressors(const Trained& trained, const CouponTable& table, const Indices& held_out,
                             Response response, bool on_physics, const SearchOptions& options,
                             std::span<HeldOut> rows) {
  const Model& model = *trained.model;
  std::vector<Regression> regressions = search_regressions(
      model, RegressionData(model, trained.table.coupons, response), response, on_physics, options);
  // A further row is the one for the best by grid search.
  if (regressions.size() < rows.size()) regressions.push_back(Regression(best_of(regressions)));
  for (const std::size_t i : held_out) {
    const Operation operation = model.operate(table.coupons[i].setting);
    const double physics = model.physics.predict_linked(response, operation, {});
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const double value = regressions[k].predict(operation);
      rows[k].predicted[response][i] =
          on_physics ? model.physics.link(response).inverse(physics + value) : value;
    }
  }
}

}  // namespace

Folds hold_out_settings(std::span<const Coupon> coupons, std::size_t folds, std::uint64_t seed) {
  return folds_of(grouped_folds(setting_numbers(coupons), folds, seed));
}

Folds hold_out_levels(const Model& model, std::span<const Coupon> coupons, const Factor& factor) {
  constexpr std::size_t kMostFolds = 10;  // Chosen to bound the time, since each fold refits every model.
  std::vector<Operation> operations;
  for (const Coupon& coupon : coupons) operations.push_back(model.operate(coupon.setting));
  const DistinctRows levels(Factors{{&factor}}.rows(operations));
  Indices fold_of_coupon(levels.of_row.begin(), levels.of_row.end());
  for (std::size_t& fold : fold_of_coupon)
    fold = fold * std::min(kMostFolds, levels.counts.size()) / levels.counts.size();
  return folds_of(fold_of_coupon);
}

Folds hold_out_at_random(std::span<const Coupon> coupons, std::uint64_t seed) {
  Indices order = even_sample(coupons.size(), coupons.size());
  std::ranges::shuffle(order, std::mt19937_64(seed));
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return coupons[i].setting.angle; });
  Folds folds(1);
  // The middle coupon of every five.
  for (std::size_t i = 2; i < order.size(); i += 5) folds[0].push_back(order[i]);
  return folds;
}

Validation validate(const Model& whole, const CouponTable& table, const Folds& folds,
                    const SearchOptions& options, const Progress& progress) {
  StepCounter steps(progress, "Validating", folds.size() * kStepsPerFold);
  Validation result;
  const auto add = [&](const std::string& name) { result.models.emplace_back().name = name; };
  for (const char* name : {"constant", "physics", "physics + grouped process (default)"}) add(name);
  for (const std::string prefix : {"", "physics + "}) {
    for (const RegressorKind* kind : options.kinds) add(prefix + std::string(kind->name));
    if (options.kinds.size() > 1) add(prefix + "best by grid search");
  }
  for (const Response response : kStudiedResponses) {
    for (HeldOut& row : result.models) row.predicted[response].assign(table.coupons.size(), kMissing);
    result.intervals[response].assign(table.coupons.size(), {kMissing, kMissing});
  }
  std::vector<std::optional<Trained>> trained(folds.size());
  parallel_for(folds.size(), [&](std::size_t fold) {
    if (trained[fold].emplace(whole, table, folds[fold]).model)
      predict_with_default(*trained[fold], table, folds[fold], result);
    steps.advance();
  });
  // Even jobs fit the regressors alone, and odd jobs fit them on the physics.
  const std::size_t rows_per_group = (result.models.size() - kDefaultModelRow - 1) / 2;
  parallel_for(folds.size() * (kStepsPerFold - 1), [&](std::size_t job) {
    const std::size_t fold = job / (kStepsPerFold - 1);
    const Response response = kStudiedResponses.at(job / 2 % kStudiedResponses.size());
    if (rows_per_group > 0 && trained[fold]->model && trained[fold]->model->predicts(response)) {
      predict_with_regressors(
          *trained[fold], table, folds[fold], response, job % 2 == 1, options,
          std::span(result.models).subspan(kDefaultModelRow + 1 + job % 2 * rows_per_group, rows_per_group));
    }
    steps.advance();
  });
  return result;
}

double coverage(const Validation& validation, const RegressionData& data, Response response) {
  std::vector<double> covered;
  for (std::size_t i = 0; i < data.coupons.size(); ++i) {
    const Range interval = validation.intervals[response][data.coupons[i]];
    if (is_known(interval.low)) covered.push_back(interval.contains(data.measured[i]) ? 1 : 0);
  }
  return mean(covered);
}

Score score(std::span<const double> measured, std::span<const double> predicted) {
  std::vector<double> known;
  std::vector<double> squares;
  for (std::size_t i = 0; i < measured.size(); ++i) {
    if (!is_known(measured[i] + predicted[i])) continue;
    known.push_back(measured[i]);
    squares.push_back(std::pow(measured[i] - predicted[i], 2));
  }
  const auto count = static_cast<double>(known.size());
  const double variance = std::pow(standard_deviation(known), 2) * (count - 1) / count;
  constexpr double kRounding = 1e-20;  // A smaller variance, relative to the squared mean, is rounding error.
  return {std::sqrt(mean(squares)),
          variance > kRounding * std::pow(mean(known), 2) ? 1 - mean(squares) / variance : kMissing};
}

double replicate_scatter(const RegressionData& data) {
  const DistinctRows settings(as_column(std::vector<double>(data.settings.begin(), data.settings.end())));
  const std::vector<double> means = settings.means(data.measured);
  double squares = 0;
  for (std::size_t i = 0; i < data.measured.size(); ++i)
    squares += std::pow(data.measured[i] - means[settings.of_row[i]], 2);
  return data.measured.size() > means.size()
             ? std::sqrt(squares / static_cast<double>(data.measured.size() - means.size()))
             : kMissing;
}

ByResponse<std::vector<std::array<double, 2>>> learning_curve(const Model& whole, const CouponTable& table,
                                                              std::uint64_t seed, const Progress& progress) {
  // All three are chosen to bound the time, at the cost of a noisier and shorter curve.
  constexpr std::size_t kDraws = 4;
  constexpr std::size_t kMostSettings = 256;
  constexpr std::size_t kMostScored = 2000;
  const Indices settings = setting_numbers(table.coupons);
  const std::size_t all = std::ranges::max(settings) + 1;
  Indices sizes;
  for (std::size_t size = 4; size < all && size <= kMostSettings; size *= 2) sizes.push_back(size);
  std::vector<ByResponse<double>> errors(sizes.size() * kDraws);
  parallel_for(errors.size(), [&](std::size_t job) {
    progress.throw_if_cancelled();
    // With a fold for each setting, the fold numbers put the settings in a random order.
    const Indices rank = grouped_folds(settings, all, seed + job % kDraws);
    Indices held_out;
    for (std::size_t i = 0; i < rank.size(); ++i) {
      if (rank[i] >= sizes[job / kDraws]) held_out.push_back(i);
    }
    const Trained trained(whole, table, held_out);
    for (const Response response : kStudiedResponses) {
      std::vector<double> truth;
      std::vector<double> predicted;
      for (const std::size_t i : select(held_out, even_sample(held_out.size(), kMostScored))) {
        truth.push_back(measured(table.coupons[i], response, whole.physics));
        predicted.push_back(
            trained.model
                ? trained.model->predict(response, trained.model->operate(table.coupons[i].setting)).value
                : kMissing);
      }
      errors[job][response] = score(truth, predicted).rmse;
    }
  });
  ByResponse<std::vector<std::array<double, 2>>> curves;
  for (const Response response : kStudiedResponses) {
    for (std::size_t k = 0; k < sizes.size(); ++k) {
      double squares = 0;
      for (std::size_t draw = 0; draw < kDraws; ++draw)
        squares += std::pow(errors[k * kDraws + draw][response], 2) / kDraws;
      if (is_known(squares)) curves[response].push_back({static_cast<double>(sizes[k]), std::sqrt(squares)});
    }
  }
  return curves;
}

}  // namespace beadwise
