#include "learn/model/residual_fit.hpp"

#include <ceres/jet.h>

#include <algorithm>
#include <numeric>

#include "core/numeric/statistics.hpp"
#include "learn/model/matern.hpp"
#include "learn/model/minimize.hpp"
#include "learn/model/positive_definite.hpp"

namespace beadwise {
namespace {

/// The places of the `ResidualParameters` in the optimiser's vector. All but the tilts are logarithms. The
/// length scales start at `kFirstLength`, and the offsets of the labels follow them.
enum Index : std::uint8_t { kPrint, kCoupon, kNoiseTilt, kSmooth, kSetting, kSignalTilt, kFirstLength };
/// The first three parameters describe the noise, and are differentiated automatically.
constexpr int kNoiseParameters = 3;
using Dual = ceres::Jet<double, kNoiseParameters>;

/// The standard deviations of the normal priors on that vector. They are chosen to be weak: 1 allows a factor
/// of e. Narrower priors steady the fit of a small table, and bias that of an unusual one.
constexpr double kLogSizeSpread = 1;
constexpr double kTiltSpread = 0.5;
constexpr double kLogLengthSpread = 0.7;

double squared_distance(const Site& a, const Site& b) {
  double sum = 0;
  for (std::size_t k = 0; k < a.features.size(); ++k) sum += a.step(b, k) * a.step(b, k);
  return sum;
}

/// The prints of a setting reduced to one observation, with the negative log-likelihood of their scatter
/// around it as `cost`.
struct Reduced {
  Dual mean, variance, cost;
};

Reduced reduce(const SettingResiduals& setting, std::span<const double> point) {
  const Dual log_tilt = Dual(point[kNoiseTilt], kNoiseTilt) * (setting.site.across - 0.5);
  const Dual log_coupon = 2.0 * (Dual(point[kCoupon], kCoupon) + log_tilt);
  const Dual print_variance = exp(2.0 * (Dual(point[kPrint], kPrint) + log_tilt));
  const Dual coupon_variance = exp(log_coupon);
  Dual precision, weighted, cost;
  for (const PrintResiduals& print : setting.prints) {
    const auto count = static_cast<double>(print.count);
    const Dual variance = print_variance + coupon_variance / count;
    precision += 1.0 / variance;
    weighted += print.mean / variance;
    cost += static_cast<double>(print.freedom) * log_coupon + print.squares / coupon_variance +
            log(variance) + print.mean * print.mean / variance;
  }
  return {weighted / precision, 1.0 / precision,
          0.5 * (cost + log(precision) - weighted * weighted / precision)};
}

/// The negative log-posterior of the parameters, up to a constant, with its gradient.
class Posterior {
 public:
  Posterior(const std::vector<SettingResiduals>& settings, double expected_size)
      : settings_(settings), size_(static_cast<Eigen::Index>(settings.size())) {
    // The priors are centred on chosen sizes: `expected_size` for the smooth part, half of it for each other
    // part, and twice it for the offset of a label.
    const double half = std::log(expected_size / 2);
    centre_ = {half, half, 0, std::log(expected_size), half, 0};
    spread_ = {kLogSizeSpread, kLogSizeSpread, kTiltSpread, kLogSizeSpread, kLogSizeSpread, kTiltSpread};
    centre_.resize(kFirstLength + settings.front().site.features.size(), 0);
    spread_.resize(centre_.size(), kLogLengthSpread);
    first_offset_ = centre_.size();
    centre_.resize(first_offset_ + site(0).labels, std::log(2 * expected_size));
    spread_.resize(centre_.size(), kLogSizeSpread);
  }

  [[nodiscard]] ResidualParameters parameters(std::span<const double> point) const {
    ResidualParameters result{{},
                              std::exp(point[kSmooth]),
                              std::exp(point[kSetting]),
                              std::exp(point[kPrint]),
                              std::exp(point[kCoupon]),
                              point[kSignalTilt],
                              point[kNoiseTilt]};
    for (std::size_t k = kFirstLength; k < point.size(); ++k)
      (k < first_offset_ ? result.length_scales : result.offsets).push_back(std::exp(point[k]));
    return result;
  }

  [[nodiscard]] const std::vector<double>& centre() const { return centre_; }

  double operator()(std::span<const double> point, std::span<double> gradient) const {
    double cost = 0;
    for (std::size_t k = 0; k < point.size(); ++k) {
      const double score = (point[k] - centre_[k]) / spread_[k];
      cost += score * score / 2;
      gradient[k] = score / spread_[k];
    }
    std::vector<Reduced> reduced;
    Eigen::VectorXd means(size_);
    Eigen::MatrixXd covariance = Eigen::MatrixXd::Zero(size_, size_);
    for (const SettingResiduals& setting : settings_) {
      const auto i = static_cast<Eigen::Index>(reduced.size());
      reduced.push_back(reduce(setting, point));
      means[i] = reduced.back().mean.a;
      covariance(i, i) = reduced.back().variance.a;
    }
    for_each_pair(point, [&](Eigen::Index i, Eigen::Index j, const Pair& pair) {
      const auto& a = site(i).sensitivity;
      covariance(i, j) += pair.smooth + pair.setting +
                          std::inner_product(a.begin(), a.end(), site(j).sensitivity.begin(), 0.0);
      for (const double offset : pair.offsets) covariance(i, j) += offset;
    });
    const double log_determinant = invert_positive_definite(covariance);
    if (!std::isfinite(log_determinant)) return HUGE_VAL;
    const Eigen::VectorXd weights = covariance.selfadjointView<Eigen::Lower>() * means;
    // `covariance` holds its inverse from here on. A change dK of the covariance changes the cost by half the
    // trace of `cost_slope` times dK.
    const Eigen::MatrixXd cost_slope = covariance - weights * weights.transpose();

    cost += (means.dot(weights) + log_determinant) / 2;
    for (Eigen::Index i = 0; i < size_; ++i) {
      const Reduced& observation = reduced[static_cast<std::size_t>(i)];
      cost += observation.cost.a;
      const Dual change =
          observation.cost + weights[i] * observation.mean + cost_slope(i, i) / 2 * observation.variance;
      for (int k = 0; k < kNoiseParameters; ++k) gradient[static_cast<std::size_t>(k)] += change.v[k];
    }
    for_each_pair(point, [&](Eigen::Index i, Eigen::Index j, const Pair& pair) {
      const double weight = i == j ? cost_slope(i, j) / 2 : cost_slope(i, j);
      gradient[kSmooth] += 2 * weight * pair.smooth;
      gradient[kSetting] += 2 * weight * pair.setting;
      gradient[kSignalTilt] += weight * (pair.smooth + pair.setting) * (site(i).across + site(j).across - 1);
      for (std::size_t k = 0; k < pair.shares.size(); ++k)
        gradient[kFirstLength + k] += weight * pair.slope * pair.shares[k];
      for (std::size_t k = 0; k < pair.offsets.size(); ++k)
        gradient[first_offset_ + k] += 2 * weight * pair.offsets[k];
    });
    return cost;
  }

 private:
  /// The parts of the covariance between two settings. `slope` is the smooth part's, as in `matern_in_place`.
  struct Pair {
    double smooth = 0, setting = 0, slope = 0;
    std::vector<double> shares;   ///< Each feature's part of the squared distance, in length scales.
    std::vector<double> offsets;  ///< The variance of each label that the two share.
  };

  [[nodiscard]] const Site& site(Eigen::Index i) const { return settings_[static_cast<std::size_t>(i)].site; }

  /// Calls `visit(i, j, pair)` for the lower triangle, diagonal included.
  template <class Visit>
  void for_each_pair(std::span<const double> point, const Visit& visit) const {
    std::vector<double> inverse_lengths;
    for (const double log_length : point.subspan(kFirstLength, first_offset_ - kFirstLength))
      inverse_lengths.push_back(std::exp(-log_length));
    Eigen::VectorXd amplitudes(size_);
    for (Eigen::Index i = 0; i < size_; ++i) amplitudes[i] = tilt_factor(point[kSignalTilt], site(i).across);
    const double smooth = std::exp(2 * point[kSmooth]);
    const double setting = std::exp(2 * point[kSetting]);
    const std::vector<double> offsets = parameters(point).offsets;
    Pair pair{.shares = inverse_lengths, .offsets = offsets};
    std::vector<double> correlations(settings_.size());
    std::vector<double> slopes(settings_.size());
    for (Eigen::Index j = 0; j < size_; ++j) {
      const auto distance_to = [&](Eigen::Index i) {
        double distance = 0;
        for (std::size_t k = 0; k < pair.shares.size(); ++k) {
          const double step = site(i).step(site(j), k) * inverse_lengths[k];
          distance += pair.shares[k] = step * step;
        }
        return distance;
      };
      for (Eigen::Index i = j; i < size_; ++i) correlations[i] = distance_to(i);
      matern_in_place(std::span(correlations).subspan(j), std::span(slopes).subspan(j));
      for (Eigen::Index i = j; i < size_; ++i) {
        distance_to(i);
        const double amplitude = amplitudes[i] * amplitudes[j];
        pair.smooth = amplitude * smooth * correlations[i];
        pair.slope = amplitude * smooth * slopes[i];
        pair.setting = amplitude * setting * setting_correlation(squared_distance(site(i), site(j)));
        for (std::size_t k = 0; k < offsets.size(); ++k)
          pair.offsets[k] =
              pair.shares[pair.shares.size() - offsets.size() + k] == 0 ? offsets[k] * offsets[k] : 0;
        visit(i, j, pair);
      }
    }
  }

  const std::vector<SettingResiduals>& settings_;
  Eigen::Index size_;
  std::vector<double> centre_, spread_;
  std::size_t first_offset_ = 0;
};

/// For each setting, the nearest of `count` centres that are chosen one by one as far as possible from the
/// rest.
std::vector<std::size_t> nearest_centres(const std::vector<SettingResiduals>& settings, std::size_t count) {
  std::vector<std::size_t> nearest(settings.size());
  std::vector<double> distances(settings.size(), HUGE_VAL);
  for (std::size_t centre = 0; centre < count; ++centre) {
    const auto farthest = static_cast<std::size_t>(std::ranges::max_element(distances) - distances.begin());
    for (std::size_t i = 0; i < settings.size(); ++i) {
      const double distance = squared_distance(settings[i].site, settings[farthest].site);
      if (distance >= distances[i]) continue;
      distances[i] = distance;
      nearest[i] = centre;
    }
  }
  return nearest;
}

/// Pools neighbouring settings at their mean. What differs within a pool then counts as scatter between
/// prints.
std::vector<SettingResiduals> pool(const std::vector<SettingResiduals>& settings, std::size_t count) {
  const std::vector<std::size_t> nearest = nearest_centres(settings, count);
  std::vector<SettingResiduals> pools(count);
  for (std::size_t i = 0; i < settings.size(); ++i) {
    SettingResiduals& merged = pools[nearest[i]];
    const Site& site = settings[i].site;
    if (merged.prints.empty()) merged.site = site;
    merged.prints.insert(merged.prints.end(), settings[i].prints.begin(), settings[i].prints.end());
    const double share =
        static_cast<double>(settings[i].prints.size()) / static_cast<double>(merged.prints.size());
    merged.site.blend(site, share);
  }
  std::erase_if(pools, [](const SettingResiduals& merged) { return merged.prints.empty(); });
  return pools;
}

/// A table of means without deviations does not show how single coupons scatter. To be safe, all the scatter
/// between its prints is then also taken as that of means of so many coupons.
void widen_for_bare_means(const std::vector<SettingResiduals>& settings, ResidualParameters& parameters) {
  std::vector<double> counts;
  for (const SettingResiduals& setting : settings) {
    for (const PrintResiduals& print : setting.prints) {
      if (print.freedom > 0) return;
      counts.push_back(static_cast<double>(print.count));
    }
  }
  parameters.coupon = std::hypot(parameters.coupon, parameters.print * std::sqrt(median(counts) - 1));
}

/// The variance of a setting's coupons around `mean`, drawn toward the usual one as if by a few more coupons.
double scatter_at_setting(const SettingResiduals& setting, double mean,
                          const ResidualParameters& parameters) {
  // A chosen number of coupons. More would hide a setting that really scatters; fewer would flag one by
  // chance.
  constexpr double kUsualWeight = 4;
  double squares = kUsualWeight * std::pow(tilt_factor(parameters.noise_tilt, setting.site.across) *
                                               std::hypot(parameters.print, parameters.coupon),
                                           2);
  double freedom = kUsualWeight - 1;
  for (const PrintResiduals& print : setting.prints) {
    squares += print.squares + static_cast<double>(print.count) * std::pow(print.mean - mean, 2);
    freedom += static_cast<double>(print.freedom + 1);
  }
  return squares / freedom;
}

}  // namespace

ResidualProcess prior_process(const Site& site, double expected_size) {
  const std::vector<SettingResiduals> settings{{site}};
  const Posterior posterior(settings, expected_size);
  ResidualParameters parameters = posterior.parameters(posterior.centre());
  // A lognormal size with a `kLogSizeSpread` of 1 has a root mean square of e times its median.
  for (double* size : {&parameters.smooth, &parameters.setting, &parameters.print, &parameters.coupon})
    *size *= std::numbers::e;
  return {std::move(parameters), {}, 0};
}

ResidualProcess fit_residuals(std::vector<SettingResiduals> settings, double expected_size) {
  const std::size_t most = settings[0].site.labels > 0 ? kMostAnchors : kMostAnchors / 2;
  if (settings.size() > most) settings = pool(settings, most);
  const Posterior posterior(settings, expected_size);
  std::vector<double> point = minimize(posterior, posterior.centre());

  std::size_t repeats = 0;
  for (const SettingResiduals& setting : settings) repeats += setting.prints.size() - 1;
  if (repeats == 0) {
    // Without repeated prints, the part peculiar to a setting cannot be told from that of a print. Counting
    // both as the print's keeps them in the interval of a new print.
    point[kPrint] = std::log(std::hypot(std::exp(point[kPrint]), std::exp(point[kSetting])));
    point[kSetting] = -HUGE_VAL;
  }
  ResidualParameters parameters = posterior.parameters(point);
  std::vector<Anchor> anchors;
  for (const SettingResiduals& setting : settings) {
    const Reduced reduced = reduce(setting, point);
    anchors.push_back({setting.site, reduced.mean.a, reduced.variance.a,
                       scatter_at_setting(setting, reduced.mean.a, parameters)});
  }
  widen_for_bare_means(settings, parameters);
  return {std::move(parameters), std::move(anchors), repeats};
}

}  // namespace beadwise
