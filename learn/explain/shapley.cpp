#include "learn/explain/shapley.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "learn/regressors/pipeline.hpp"

namespace beadwise {
namespace {

/// `means` is indexed by the bit mask of the inputs that are present.
void share_out(std::span<const double> means, std::span<double> values) {
  const std::size_t width = values.size();
  // The chance that, in a random order, just these `size` inputs come before a given other one.
  std::vector<double> chance(width, 1 / static_cast<double>(width));
  for (std::size_t size = 1; size < width; ++size)
    chance[size] = chance[size - 1] * static_cast<double>(size) / static_cast<double>(width - size);
  for (std::size_t k = 0; k < width; ++k) {
    const std::size_t bit = std::size_t{1} << k;
    for (std::size_t subset = 0; subset < means.size(); ++subset) {
      if ((subset & bit) == 0)
        values[k] +=
            chance[static_cast<std::size_t>(std::popcount(subset))] * (means[subset | bit] - means[subset]);
    }
  }
}

void explain_exactly(const BatchFunction& function, std::span<const double> row, const Rows& background,
                     std::size_t place, std::vector<Attribution>& result) {
  const std::size_t subsets = std::size_t{1} << row.size();
  Rows mixed(row.size());
  for (std::size_t subset = 0; subset < subsets; ++subset) {
    for (std::size_t b = 0; b < background.size(); ++b) {
      mixed.push(background[b]);
      for (std::size_t k = 0; k < row.size(); ++k) {
        if ((subset >> k & 1U) != 0) mixed[mixed.size() - 1][k] = row[k];
      }
    }
  }
  // Factors have few levels, so most mixtures repeat.
  const DistinctRows distinct(mixed);
  const Rows outputs = function(distinct.rows);
  for (std::size_t output = 0; output < result.size(); ++output) {
    std::vector<double> means(subsets);
    for (std::size_t i = 0; i < mixed.size(); ++i)
      means[i / background.size()] +=
          outputs[distinct.of_row[i]][output] / static_cast<double>(background.size());
    share_out(means, result[output].values[place]);
  }
}

void explain_by_sampling(const BatchFunction& function, std::span<const double> row, const Rows& background,
                         std::size_t place, const ShapleyOptions& options, std::vector<Attribution>& result) {
  const std::size_t width = row.size();
  std::seed_seq seeds{options.seed, place};
  std::mt19937_64 random(seeds);
  Indices order = even_sample(width, width);
  Indices added;
  Rows walk(width);
  for (std::size_t sample = 0; sample < options.orders; ++sample) {
    std::ranges::shuffle(order, random);
    const std::span<const double> start = background[random() % background.size()];
    for (int way = 0; way < 2; ++way, std::ranges::reverse(order)) {
      std::vector<double> mixture(start.begin(), start.end());
      walk.push(mixture);
      for (const std::size_t k : order) {
        mixture[k] = row[k];
        walk.push(mixture);
        added.push_back(k);
      }
    }
  }
  const Rows outputs = function(walk);
  for (std::size_t output = 0; output < result.size(); ++output) {
    Rows gains(options.orders, width);
    for (std::size_t step = 0; step < added.size(); ++step) {
      const std::size_t before = step + step / width;
      gains[added[step]][step / (2 * width)] += (outputs[before + 1][output] - outputs[before][output]) / 2;
    }
    for (std::size_t k = 0; k < width; ++k) {
      result[output].values[place][k] = mean(gains[k]);
      result[output].standard_errors[place][k] =
          standard_deviation(gains[k]) / std::sqrt(static_cast<double>(options.orders));
    }
  }
}

}  // namespace

std::vector<Attribution> shapley_values(const BatchFunction& function, const Rows& inputs,
                                        const Rows& background, ShapleyOptions options) {
  if (options.orders == 0 && inputs.width() > kMostExactInputs) options.orders = 200;
  const Rows usual = function(background);
  std::vector<Attribution> result;
  for (std::size_t output = 0; output < usual.width(); ++output) {
    result.push_back({mean(usual.column(output)), Rows(inputs.width(), inputs.size()),
                      Rows(inputs.width(), inputs.size())});
  }
  StepCounter steps(options.progress, "Explaining", inputs.size());
  parallel_for(inputs.size(), [&](std::size_t place) {
    if (options.orders == 0) {
      explain_exactly(function, inputs[place], background, place, result);
    } else {
      explain_by_sampling(function, inputs[place], background, place, options, result);
    }
    steps.advance();
  });
  return result;
}

Attribution shapley_values(const Regressor& regressor, const Rows& inputs, const Rows& background,
                           const ShapleyOptions& options) {
  const bool exact = options.orders == 0 && inputs.width() <= kMostExactInputs;
  const Rows means = exact ? regressor.quick_coalition_means(inputs, background) : Rows();
  if (means.size() == 0)
    return shapley_values([&](const Rows& rows) { return as_column(regressor.predict(rows)); }, inputs,
                          background, options)[0];
  Attribution result{means[0][0], Rows(inputs.width(), inputs.size()), Rows(inputs.width(), inputs.size())};
  for (std::size_t row = 0; row < inputs.size(); ++row) share_out(means[row], result.values[row]);
  return result;
}

}  // namespace beadwise
