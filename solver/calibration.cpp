#include "solver/calibration.hpp"

#include <algorithm>

namespace beadwise {
namespace {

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

LeastSquaresSummary calibrate_stage(const ProcessModel& model, Response response,
                                    std::span<const Condition> conditions) {
  const Stage& stage = stage_of(response);
  const Link& link = model.link(response);
  const std::vector<Observation> observations = observe(model, response, conditions);
  const Misfit misfit = [&](std::size_t index, std::span<const double> constants,
                            std::span<double> gradient) {
    const double weight = 1 / static_cast<double>(observations[index].size());
    std::array<double, kMostStageConstants> own{};
    std::ranges::fill(gradient, 0);
    double sum = 0;
    for (const auto& [operation, measured] : observations[index]) {
      const double value = stage.evaluate(constants, operation, std::span(own).first(gradient.size()));
      sum += weight * (link.forward(value) - measured);
      const double slope = weight * link.slope(value);
      for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] += slope * own.at(i);
    }
    return sum;
  };
  return fit_constants(model.constants(response), observations.size(), misfit, {.scatter = stage.scatter});
}

}  // namespace

ByResponse<LeastSquaresSummary> calibrate(ProcessModel& model, std::span<const Condition> conditions) {
  ByResponse<LeastSquaresSummary> summaries;
  for (const ResponseInfo& response : kResponses) {
    summaries[response.value] = calibrate_stage(model, response.value, conditions);
    model.set_values(response.value, summaries[response.value].values());
  }
  return summaries;
}

}  // namespace beadwise
