#include "solver/calibration/calibration.hpp"

#include <Eigen/Cholesky>

#include <algorithm>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// The prints of one setting: the operation of each, and its measured response on the link's scale.
using Observation = std::vector<std::pair<Operation, double>>;

std::vector<Observation> observe(const ProcessModel& model, Response response,
                                 std::span<const Condition> conditions) {
  std::vector<Observation> observations;
  for (const Condition& condition : conditions) {
    Observation prints;
    for (const PrintMean& print : condition) {
      if (is_known(print.linked[response]))
        prints.emplace_back(model.operate(print.setting), print.linked[response]);
    }
    if (!prints.empty()) observations.push_back(std::move(prints));
  }
  return observations;
}

/// The misfit of an observation is the mean misfit of its prints. `observations` must outlive the result.
Misfit misfit_of(const ProcessModel& model, Response response, const std::vector<Observation>& observations) {
  return [&stage = stage_of(response), link = model.link(response), &observations](
             std::size_t index, std::span<const double> constants, std::span<double> gradient) {
    const double weight = 1 / static_cast<double>(observations[index].size());
    std::array<double, kMostStageConstants> print_gradient{};
    std::ranges::fill(gradient, 0);
    double sum = 0;
    for (const auto& [operation, measured] : observations[index]) {
      const double value =
          stage.evaluate(constants, operation, std::span(print_gradient).first(gradient.size()));
      sum += weight * (link.forward(value) - measured);
      const double slope = weight * link.slope(value);
      for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] += slope * print_gradient.at(i);
    }
    return sum;
  };
}

std::vector<double> misfits(const ProcessModel& model, Response response,
                            std::span<const Condition> conditions) {
  const std::vector<Observation> observations = observe(model, response, conditions);
  const Misfit misfit = misfit_of(model, response, observations);
  std::vector<double> result(observations.size());
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = misfit(i, model.values(response), {});
  return result;
}

/// Adds to the covariance of the constants of `response` the uncertainty that they inherit from those of
/// `source`. It is propagated linearly, along each column of the Cholesky factor of the source's covariance.
void inherit_errors(const ProcessModel& model, Response response, Response source,
                    std::span<const Condition> conditions, ByResponse<LeastSquaresSummary>& summaries) {
  // The step of the finite differences, in standard deviations of the source's constants.
  constexpr double kStep = 0.01;
  const std::vector<double>& values = model.values(source);
  const auto size = static_cast<Eigen::Index>(values.size());
  const Eigen::MatrixXd directions = summaries[source].covariance.llt().matrixL();
  LeastSquaresSummary& summary = summaries[response];
  const std::vector<double> before = misfits(model, response, conditions);
  std::vector<std::vector<double>> shifts(values.size(), std::vector<double>(summary.estimates.size()));
  parallel_for(values.size(), [&](std::size_t direction) {
    std::vector<double> moved_values = values;
    Eigen::VectorXd::Map(moved_values.data(), size) +=
        kStep * directions.col(static_cast<Eigen::Index>(direction));
    ProcessModel moved = model;
    moved.set_values(source, moved_values);
    const std::vector<double> after = misfits(moved, response, conditions);
    for (std::size_t index = 0; index < after.size(); ++index) {
      for (std::size_t i = 0; i < summary.estimates.size(); ++i) {
        shifts[direction][i] +=
            summary.influence(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(index)) *
            (after[index] - before[index]) / kStep;
      }
    }
  });
  for (const std::vector<double>& shift : shifts) summary.add_error(shift);
}

}  // namespace

ByResponse<LeastSquaresSummary> calibrate(ProcessModel& model, std::span<const Condition> conditions) {
  using enum Response;
  ByResponse<LeastSquaresSummary> summaries;
  // Force and speed ratio depend on each other, so both are fitted twice.
  for (const Response response : {force, speed_ratio, force, speed_ratio, strength, modulus}) {
    const std::vector<Observation> observations = observe(model, response, conditions);
    summaries[response] =
        fit_constants(model.constants(response), observations.size(),
                      misfit_of(model, response, observations), {.scatter = stage_of(response).scatter});
    model.set_values(response, summaries[response].values());
  }
  for (const auto& [response, source] : {std::pair(speed_ratio, force),
                                         {force, speed_ratio},
                                         {strength, speed_ratio},
                                         {modulus, speed_ratio},
                                         {modulus, strength}}) {
    inherit_errors(model, response, source, conditions, summaries);
  }
  return summaries;
}

}  // namespace beadwise
