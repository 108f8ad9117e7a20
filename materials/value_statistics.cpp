#include "materials/value_statistics.hpp"

#include <algorithm>
#include <cmath>

namespace beadwise {
namespace {

/// How many standard deviations the percentile of a basis lies below the mean.
double deviations_below(Basis basis) {
  constexpr std::array kDeviations{0.0, 1.2815515655446004, 2.3263478740408408};
  return kDeviations.at(static_cast<std::size_t>(basis));
}

}  // namespace

double share_below(Basis basis) {
  constexpr std::array kShares{0.5, 0.1, 0.01};
  return kShares.at(static_cast<std::size_t>(basis));
}

double ValueStatistics::on(Basis basis) const {
  if (basis == Basis::mean) return estimate;
  return estimate * std::exp(-kNormal95 * uncertainty - deviations_below(basis) * scatter);
}

Range ValueStatistics::interval() const {
  const double low = std::exp(-kNormal95 * std::hypot(uncertainty, scatter));
  return {low, 2 - low};
}

ValueStatistics ValueStatistics::times(double ratio, double ratio_uncertainty) const {
  return {estimate * ratio, std::hypot(uncertainty, ratio_uncertainty), scatter};
}

ValueStatistics statistics_with_allowable(double estimate, double scatter, double allowable, Basis basis) {
  const double drop = std::max(std::log(estimate / allowable), 0.0);
  scatter = std::min(scatter, drop / deviations_below(basis));
  return {estimate, std::max(drop - deviations_below(basis) * scatter, 0.0) / kNormal95, scatter};
}

ValueStatistics lower_of(const ValueStatistics& first, const ValueStatistics& second) {
  const double estimate = std::min(first.estimate, second.estimate);
  const auto uncertainty = [&](const ValueStatistics& value) {
    return value.uncertainty - std::log(value.estimate / estimate) / kNormal95;
  };
  return {estimate, std::max(uncertainty(first), uncertainty(second)),
          std::max(first.scatter, second.scatter)};
}

Node to_node(const ValueStatistics& statistics) {
  // Five decimals keep an allowable to the four digits of a card.
  const auto rounded = [](double deviation) { return std::round(deviation * 1e5) / 1e5; };
  return Node::table({{"estimate", Node::from_quantity(statistics.estimate, Dimension::stress)},
                      {"uncertainty", rounded(statistics.uncertainty)},
                      {"scatter", rounded(statistics.scatter)}});
}

ValueStatistics statistics_from(const Node& table) {
  constexpr Range kPossibleDeviation{0, 20};
  return {table.at("estimate").quantity(Dimension::stress, {1, 1e12}),
          table.at("uncertainty").quantity(Dimension::ratio, kPossibleDeviation),
          table.at("scatter").quantity(Dimension::ratio, kPossibleDeviation)};
}

}  // namespace beadwise
