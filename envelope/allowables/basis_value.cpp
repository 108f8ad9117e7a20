#include "envelope/allowables/basis_value.hpp"

#include <boost/math/distributions/non_central_t.hpp>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/roots.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

#include "core/numeric/statistics.hpp"

namespace beadwise {
namespace {

/// The confidence of A- and B-basis values, by their definition.
constexpr double kConfidence = 0.95;

using Function = std::function<double(double)>;

double root_of(const Function& f, double low, double high) {
  std::uintmax_t most_steps = 200;
  const auto [below, above] = boost::math::tools::toms748_solve(
      f, low, high, boost::math::tools::eps_tolerance<double>(40), most_steps);
  return (below + above) / 2;
}

double integral_of(const Function& f, double low, double high) {
  return boost::math::quadrature::gauss_kronrod<double, 31>::integrate(f, low, high, 10, 1e-10);
}

std::vector<double> logarithms(std::span<const double> values) {
  std::vector<double> result(values.size());
  std::ranges::transform(values, result.begin(), [](double value) { return std::log(value); });
  return result;
}

/// Caches `Factor(numbers...)` for each thread. The factors are slow to compute, and most groups of specimens
/// have the same size.
template <auto Factor, class... Numbers>
double cached(Numbers... numbers) {
  thread_local std::map<std::tuple<Numbers...>, double> factors;
  const auto [factor, is_new] = factors.try_emplace({numbers...});
  if (is_new) factor->second = Factor(numbers...);
  return factor->second;
}

/// The exact one-sided tolerance factor for `n` normal values, with `share` of the population below the
/// limit.
double normal_factor(double n, double share) {
  return quantile(boost::math::non_central_t(n - 1, -normal_quantile(share) * std::sqrt(n)), kConfidence) /
         std::sqrt(n);
}

double normal_bound(std::span<const double> values, double share) {
  const auto n = static_cast<double>(values.size());
  return mean(values) - cached<normal_factor>(n, share) * standard_deviation(values);
}

/// A two-parameter Weibull distribution by maximum likelihood. `location` and `scale` are those of the
/// strengths' logarithms, which follow the smallest-extreme-value distribution.
struct WeibullFit {
  double location, scale;
  std::vector<double> scores;  ///< (log strength - location) / scale.

  explicit WeibullFit(std::span<const double> strengths) : scores(logarithms(strengths)) {
    const double top = std::ranges::max(scores);
    const double centre = mean(scores);
    double total = 0;
    const auto imbalance = [&](double trial) {
      double weighted = total = 0;
      for (const double x : scores) {
        total += std::exp((x - top) / trial);
        weighted += (x - centre) * std::exp((x - top) / trial);
      }
      return weighted / total - trial;
    };
    scale = root_of(imbalance, 1e-6 * (top - centre), 1.01 * (top - centre));
    imbalance(scale);
    location = top + scale * std::log(total / static_cast<double>(scores.size()));
    for (double& x : scores) x = (x - location) / scale;
  }
};

constexpr double kLeastForHandbookFactor = 16;

/// CMH-17's approximation of its Weibull factor V, which holds from `kLeastForHandbookFactor` specimens.
double handbook_weibull_factor(double n, Basis basis) {
  return basis == Basis::b ? 3.803 + std::exp(1.79 - 0.516 * std::log(n) + 5.1 / (n - 1))
                           : 6.649 + std::exp(2.55 - 0.526 * std::log(n) + 4.76 / n);
}

double weibull_bound(std::span<const double> strengths, Basis basis) {
  const WeibullFit fit(strengths);
  const auto n = static_cast<double>(strengths.size());
  const double percentile = std::log(-std::log1p(-share_below(basis)));
  if (n >= kLeastForHandbookFactor)
    return std::exp(fit.location +
                    fit.scale * (percentile - handbook_weibull_factor(n, basis) / std::sqrt(n)));

  // Lawless's conditional method: find how many fitted scales below the location give the required
  // confidence.
  const double score_sum = n * mean(fit.scores);
  const auto power_sum = [&](double z) {
    double sum = 0;
    for (const double score : fit.scores) sum += std::exp(score * z);
    return sum;
  };
  // The unnormalised density of z, the fitted over the true scale, given the scores. It is 1 at z = 1.
  const auto density = [&](double z, double sum) {
    return std::exp((n - 2) * std::log(z) + (z - 1) * score_sum - n * std::log(sum / n));
  };
  // Chosen limits of integration, many standard deviations of z to either side.
  const Range z{std::max(0.0, 1 - 9 / std::sqrt(n)), 1 + 14 / std::sqrt(n)};
  const double whole = integral_of([&](double at) { return density(at, power_sum(at)); }, z.low, z.high);
  const auto shortfall = [&](double steps) {
    const auto covered = [&](double at) {
      const double sum = power_sum(at);
      return density(at, sum) *
             boost::math::gamma_p(n, std::min(std::exp(percentile + steps * at) * sum, 100 * n));
    };
    return integral_of(covered, z.low, z.high) / whole - kConfidence;
  };
  return std::exp(fit.location - root_of(shortfall, 0, 200) * fit.scale);
}

/// The exponent z for which x_j (x_1 / x_j)^z is a lower tolerance limit of any distribution with a
/// log-concave CDF (Hanson and Koopmans). x_j is the jth smallest of `n` values.
double hanson_koopmans_factor(double n, double j, double share) {
  const auto shortfall = [&](double z) {
    const auto covered = [&](double u) {
      return boost::math::ibeta_derivative(j, n - j + 1, u) *
             (1 - std::pow(1 - std::pow(share / u, 1 / z), j - 1));
    };
    return boost::math::ibeta(j, n - j + 1, share) + integral_of(covered, share, 1) - kConfidence;
  };
  return root_of(shortfall, 0.5, 1000);
}

/// The expected value of the jth smallest of `n` standard normal values.
double expected_normal_order(double n, double j) {
  const boost::math::normal normal;
  return integral_of(
      [&](double x) {
        return x * pdf(normal, x) * boost::math::ibeta_derivative(j, n - j + 1, cdf(normal, x));
      },
      -8, 8);
}

double nonparametric_bound(std::span<const double> strengths, Basis basis) {
  std::vector<double> sorted(strengths.begin(), strengths.end());
  std::ranges::sort(sorted);
  const auto n = static_cast<double>(sorted.size());
  const double share = share_below(basis);
  // Use the highest order statistic that is a tolerance limit by itself, if the sample is large enough for
  // one.
  std::size_t rank = 0;
  while (boost::math::ibeta(static_cast<double>(rank) + 1, n - static_cast<double>(rank), share) >=
         kConfidence)
    ++rank;
  if (rank > 0) return sorted[rank - 1];

  // Otherwise use Hanson-Koopmans: for B with the order statistic that is least biased for normal data, and
  // for A with the largest.
  std::size_t order = sorted.size();
  double least_bias = HUGE_VAL;
  for (std::size_t j = 2; basis == Basis::b && j <= sorted.size(); ++j) {
    const double z = cached<hanson_koopmans_factor>(n, static_cast<double>(j), share);
    const double bias =
        std::abs(z * cached<expected_normal_order>(n, 1) +
                 (1 - z) * cached<expected_normal_order>(n, static_cast<double>(j)) - normal_quantile(share));
    if (bias < least_bias) order = j;
    least_bias = std::min(least_bias, bias);
  }
  // An order statistic that ties with the lowest strength would leave no margin, so take the next higher one.
  while (sorted[order - 1] == sorted[0]) ++order;
  const double factor = cached<hanson_koopmans_factor>(n, static_cast<double>(order), share);
  // CMH-17 tabulates the factor for B to three decimals. Rounding up lowers the basis value.
  return sorted[order - 1] * std::pow(sorted[0] / sorted[order - 1],
                                      basis == Basis::b ? std::ceil(1000 * factor) / 1000 : factor);
}

/// The Anderson-Darling statistic, from the fitted CDF at each value.
double anderson_darling(std::vector<double> probabilities) {
  std::ranges::sort(probabilities);
  const std::size_t n = probabilities.size();
  double sum = 0;
  for (std::size_t i = 0; i < n; ++i) {
    sum += static_cast<double>(2 * i + 1) * (std::log(std::max(probabilities[i], 1e-300)) +
                                             std::log(std::max(1 - probabilities[n - 1 - i], 1e-300)));
  }
  return -static_cast<double>(n) - sum / static_cast<double>(n);
}

}  // namespace

double basis_value(std::span<const double> strengths, Basis basis, Distribution distribution) {
  if (basis == Basis::mean) return mean(strengths);
  switch (distribution) {
    case Distribution::normal:
      return std::max(normal_bound(strengths, share_below(basis)), 0.0);
    case Distribution::lognormal:
      return std::exp(normal_bound(logarithms(strengths), share_below(basis)));
    case Distribution::weibull:
      return weibull_bound(strengths, basis);
    default:
      return nonparametric_bound(strengths, basis);
  }
}

// The significance levels are the approximations of CMH-17.
double goodness_of_fit(std::span<const double> strengths, Distribution distribution) {
  const auto n = static_cast<double>(strengths.size());
  if (distribution == Distribution::nonparametric || n < 4) return kMissing;
  if (distribution == Distribution::weibull) {
    std::vector<double> probabilities = WeibullFit(strengths).scores;
    for (double& value : probabilities) value = -std::expm1(-std::exp(value));
    const double statistic = (1 + 0.2 / std::sqrt(n)) * anderson_darling(probabilities);
    return 1 / (1 + std::exp(-0.10 + 1.24 * std::log(statistic) + 4.48 * statistic));
  }
  std::vector<double> values = distribution == Distribution::normal
                                   ? std::vector(strengths.begin(), strengths.end())
                                   : logarithms(strengths);
  const boost::math::normal normal(mean(values), standard_deviation(values));
  for (double& value : values) value = cdf(normal, value);
  const double statistic = (1 + 4 / n - 25 / (n * n)) * anderson_darling(values);
  return 1 / (1 + std::exp(-0.48 + 0.78 * std::log(statistic) + 4.58 * statistic));
}

Distribution safe_distribution(std::span<const double> strengths, Basis basis) {
  // The significance level of the Anderson-Darling test.
  constexpr double kRejection = 0.05;
  std::pair safest(HUGE_VAL, Distribution::nonparametric);
  for (const Distribution distribution :
       {Distribution::normal, Distribution::lognormal, Distribution::weibull}) {
    if (goodness_of_fit(strengths, distribution) < kRejection) continue;
    // A normal B value of zero only shows that strength, which is positive, is not normal.
    if (basis_value(strengths, Basis::b, distribution) > 0)
      safest = std::min(safest, {basis_value(strengths, basis, distribution), distribution});
  }
  return safest.second;
}

}  // namespace beadwise
