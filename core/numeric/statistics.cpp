#include "core/numeric/statistics.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/number.hpp"

namespace beadwise {

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_deviation(std::span<const double> values) {
  if (values.size() < 2) return kMissing;
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

double quantile(std::vector<double> values, double probability) {
  if (values.empty()) return kMissing;
  const double position = probability * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::nth_element(values.begin(), below, values.end());
  const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return *below + (position - std::floor(position)) * (above - *below);
}

double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

double robust_spread(std::vector<double> errors) {
  for (double& error : errors) error = std::abs(error);
  return median(std::move(errors)) / normal_quantile(0.75);
}

double pearson(std::span<const double> a, std::span<const double> b) {
  std::array<std::vector<double>, 2> known;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!is_known(a[i] + b[i])) continue;
    known[0].push_back(a[i]);
    known[1].push_back(b[i]);
  }
  const std::array means{mean(known[0]), mean(known[1])};
  const std::array spreads{standard_deviation(known[0]), standard_deviation(known[1])};
  constexpr double kRounding = 1e-10;  // A smaller spread, relative to the mean, is taken as rounding error.
  if (!(spreads[0] > kRounding * std::abs(means[0]) && spreads[1] > kRounding * std::abs(means[1])))
    return kMissing;
  double sum = 0;
  for (std::size_t i = 0; i < known[0].size(); ++i)
    sum += (known[0][i] - means[0]) * (known[1][i] - means[1]);
  return sum / static_cast<double>(known[0].size() - 1) / (spreads[0] * spreads[1]);
}

double normal_quantile(double probability) {
  return boost::math::quantile(boost::math::normal(), probability);
}

double student_quantile(double probability, double degrees_of_freedom) {
  return boost::math::quantile(boost::math::students_t(degrees_of_freedom), probability);
}

}  // namespace beadwise
