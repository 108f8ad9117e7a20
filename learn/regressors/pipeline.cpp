#include "learn/regressors/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// The candidates from `first` up to `end`, on one fold.
struct Job {
  std::size_t first, end, fold;
};

/// A job for each fold and each run of candidates that can share work.
std::vector<Job> jobs_of(std::span<const Candidate> candidates, std::size_t folds) {
  const auto key = [](const Candidate& c) {
    return std::tuple(c.kind, c.scaling, c.tuning.contains("gamma") ? c.tuning.at("gamma") : 0);
  };
  std::vector<Job> jobs;
  for (std::size_t first = 0, end = 0; first < candidates.size(); first = end) {
    while (end < candidates.size() && key(candidates[end]) == key(candidates[first])) ++end;
    for (std::size_t fold = 0; fold < folds; ++fold) jobs.push_back({first, end, fold});
  }
  return jobs;
}

}  // namespace

Scaler::Scaler(const RowMatrix& rows, Scaling scaling) {
  constexpr double kRounding = 1e-10;  // A smaller spread, relative to the centre, is rounding error.
  for (Eigen::Index k = 0; k < rows.cols(); ++k) {
    const std::vector<double> column = column_values(rows, k);
    const auto count = static_cast<double>(column.size());
    const bool standard = scaling == Scaling::standard;
    const double spread = standard ? standard_deviation(column) * std::sqrt((count - 1) / count)
                                   : quantile(column, 0.75) - quantile(column, 0.25);
    centres.push_back(standard ? mean(column) : median(column));
    spreads.push_back(spread > kRounding * std::abs(centres.back()) ? spread : 1);
  }
}

RowMatrix Scaler::operator()(RowMatrix rows) const {
  rows.rowwise() -= as_column(centres).transpose();
  rows.array().rowwise() /= as_column(spreads).transpose().array();
  return rows;
}

std::string Candidate::text() const {
  std::vector<std::string> parts{name_in(kScalings, scaling)};
  for (const auto& [name, value] : tuning) parts.push_back(name + " " + format_number(value));
  return fmt::format("{} ({})", kind->name, join(parts));
}

Pipeline::Pipeline(Candidate candidate, const RowMatrix& inputs, const std::vector<double>& target,
                   std::uint64_t seed)
    : candidate_(std::move(candidate)),
      input_scaler_(inputs, candidate_.scaling),
      target_scaler_(as_column(target), Scaling::standard) {
  const Indices sample = even_sample(target.size(), candidate_.kind->most_rows);
  regressor_ = candidate_.kind->fit(input_scaler_(inputs(sample, Eigen::all)),
                                    column_values(target_scaler_(as_column(target)(sample)), 0),
                                    candidate_.tuning, seed);
}

Pipeline::Pipeline(const Node& table, std::size_t width)
    : candidate_{&choose(regressor_kinds(), table.at("kind").text(), "regressor", table.where()),
                 choose(kScalings, table.at("scaler").text(), "scaler", table.where()).value},
      regressor_(candidate_.kind->load(table.at("fit"), width)) {
  for (const Node& entry : table.at("tuning").entries()) candidate_.tuning[entry.key()] = entry.number();
  input_scaler_.centres = table.at("input_centres").numbers(width);
  input_scaler_.spreads = table.at("input_spreads").numbers(width);
  if (std::ranges::min(input_scaler_.spreads) <= 0)
    table.at("input_spreads").refuse("is not positive", "Fit the model again");
  target_scaler_.centres = {table.at("target_centre").number()};
  target_scaler_.spreads = {table.at("target_spread").number()};
}

std::vector<double> Pipeline::predict(const RowMatrix& inputs) const {
  std::vector<double> result = regressor_->predict(input_scaler_(inputs));
  for (double& value : result) value = target_scaler_.centres[0] + target_scaler_.spreads[0] * value;
  return result;
}

Node Pipeline::to_node() const {
  Node tuning = Node::table();
  for (const auto& [name, value] : candidate_.tuning) tuning.set(name, value);
  Node table = Node::table({{"kind", candidate_.kind->name},
                            {"scaler", name_in(kScalings, candidate_.scaling)},
                            {"tuning", tuning},
                            {"input_centres", Node::list(input_scaler_.centres)},
                            {"input_spreads", Node::list(input_scaler_.spreads)},
                            {"target_centre", target_scaler_.centres[0]},
                            {"target_spread", target_scaler_.spreads[0]}});
  table.set("fit", regressor_->to_node());
  return table;
}

Indices grouped_folds(const Indices& groups, std::size_t folds, std::uint64_t seed) {
  Indices distinct = groups;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  Indices draw = even_sample(distinct.size(), distinct.size());
  std::ranges::shuffle(draw, std::mt19937_64(seed));
  Indices result(groups.size());
  std::ranges::transform(groups, result.begin(), [&](std::size_t group) {
    return draw[static_cast<std::size_t>(std::ranges::lower_bound(distinct, group) - distinct.begin())] %
           folds;
  });
  return result;
}

Eigen::MatrixXd cross_validate(std::span<const Candidate> candidates, const RowMatrix& inputs,
                               const Eigen::MatrixXd& targets, const Indices& folds, std::uint64_t seed) {
  const std::size_t fold_count = std::ranges::max(folds) + 1;
  Eigen::MatrixXd errors = Eigen::MatrixXd::Zero(std::ssize(candidates), targets.cols());
  if (fold_count == 1) return errors.setConstant(kMissing);
  const std::vector<Job> jobs = jobs_of(candidates, fold_count);
  std::vector<Eigen::MatrixXd> squares_by_fold(fold_count, errors);
  parallel_for(jobs.size(), [&](std::size_t index) {
    const Job& job = jobs[index];
    const RegressorKind& kind = *candidates[job.first].kind;
    Indices training;
    Indices held_out;
    for (std::size_t row = 0; row < folds.size(); ++row)
      (folds[row] == job.fold ? held_out : training).push_back(row);
    training = select(training, even_sample(training.size(), kind.most_rows));
    const RowMatrix training_inputs = inputs(training, Eigen::all);
    const Scaler scaler(training_inputs, candidates[job.first].scaling);
    const DistinctRows held_out_inputs(scaler(inputs(held_out, Eigen::all)));
    std::vector<Tuning> tunings;
    for (std::size_t i = job.first; i < job.end; ++i) tunings.push_back(candidates[i].tuning);
    kind.fit_all(
        scaler(training_inputs), targets(training, Eigen::all), tunings, seed,
        [&](std::size_t tuning, std::size_t target, std::unique_ptr<Regressor> fitted) {
          const std::vector<double> predicted = fitted->predict(held_out_inputs.rows);
          const auto column = static_cast<Eigen::Index>(target);
          const auto measured = targets.col(column);
          double& squares = squares_by_fold[job.fold](static_cast<Eigen::Index>(job.first + tuning), column);
          for (std::size_t i = 0; i < held_out.size(); ++i) {
            squares += std::pow(
                predicted[held_out_inputs.of_row[i]] - measured[static_cast<Eigen::Index>(held_out[i])], 2);
          }
        });
  });
  for (const Eigen::MatrixXd& squares : squares_by_fold)
    errors += squares / static_cast<double>(inputs.rows());
  return errors;
}

}  // namespace beadwise
