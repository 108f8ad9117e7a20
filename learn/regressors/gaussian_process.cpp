#include <Eigen/Core>

#include <algorithm>

#include "learn/model/matern.hpp"
#include "learn/model/minimize.hpp"
#include "learn/model/positive_definite.hpp"
#include "learn/regressors/kernel_expansion.hpp"

namespace beadwise {
namespace {

/// Keeps a positive parameter within its range. The optimiser varies a `free` number without bounds, which is
/// the logit of the parameter's position in the range, on a log scale.
struct Bounded {
  Range range;

  [[nodiscard]] double width() const { return std::log(range.high / range.low); }
  [[nodiscard]] double value(double free) const {
    return range.low * std::exp(width() / (1 + std::exp(-free)));
  }
  /// The derivative of the value's logarithm by `free`. The clamp avoids an overflow.
  [[nodiscard]] double slope(double free) const {
    return width() / (2 + 2 * std::cosh(std::clamp(free, -50.0, 50.0)));
  }
  [[nodiscard]] double free(double value) const {
    return -std::log(width() / std::log(value / range.low) - 1);
  }
};

// Chosen bounds, for a target and inputs of unit spread. The lowest length scale trades detail against
// fitting each setting by itself.
constexpr Bounded kVariance{{1e-5, 1e5}};
constexpr Bounded kLength{{0.3, 1e3}};

/// The marginal likelihood of a Gaussian process, with replicates summed out. A `point` holds the free forms
/// of the signal variance, the noise variance and a length scale for each input.
class Likelihood {
 public:
  Likelihood(const DistinctRows& distinct, std::span<const double> target)
      : size_(distinct.rows.rows()),
        inputs_(distinct.rows),
        counts_(as_column(distinct.counts)),
        means_(as_column(distinct.means(target))),
        correlation_(size_, size_),
        slopes_(size_, size_) {
    for (std::size_t row = 0; row < target.size(); ++row)
      replicate_squares_ += std::pow(target[row] - means_[distinct.of_row[row]], 2);
  }

  static std::vector<double> stretch(std::span<const double> point) {
    std::vector<double> result;
    for (const double free : point.subspan(2)) result.push_back(std::pow(kLength.value(free), -2));
    return result;
  }

  /// The negative log likelihood, up to a constant, and its gradient. The matrices are symmetric, and only
  /// their lower triangles are filled.
  double cost(std::span<const double> point, std::span<double> gradient) {
    const double signal = kVariance.value(point[0]);
    const double noise = kVariance.value(point[1]);
    const std::vector<double> stretches = stretch(point);
    for (Eigen::Index j = 0; j < size_; ++j) {
      auto column = correlation_.col(j).tail(size_ - j).array();
      column = 0;
      for (Eigen::Index k = 0; k < inputs_.cols(); ++k) column += stretches[k] * squares_from(j, k);
      const auto count = static_cast<std::size_t>(size_ - j);
      matern_in_place({&correlation_(j, j), count}, {&slopes_(j, j), count});
    }
    by_covariance_ = correlation_.triangularView<Eigen::Lower>();
    by_covariance_ *= signal;
    by_covariance_.diagonal() += noise * counts_.cwiseInverse();
    const double log_determinant = invert_positive_definite(by_covariance_);
    if (!std::isfinite(log_determinant)) return HUGE_VAL;
    weights_ = by_covariance_.selfadjointView<Eigen::Lower>() * means_;
    by_covariance_.selfadjointView<Eigen::Lower>().rankUpdate(weights_, -1);

    const double repeats = counts_.sum() - static_cast<double>(size_);
    std::ranges::fill(gradient, 0);
    gradient[1] = (noise * by_covariance_.diagonal().cwiseQuotient(counts_).sum() + repeats -
                   replicate_squares_ / noise) /
                  2;
    for (Eigen::Index j = 0; j < size_; ++j) {
      gradient[0] +=
          signal * (by_covariance_.col(j).tail(size_ - j).dot(correlation_.col(j).tail(size_ - j)) -
                    by_covariance_(j, j) / 2);
      auto column = slopes_.col(j).tail(size_ - j).array();
      column *= by_covariance_.col(j).tail(size_ - j).array();
      for (Eigen::Index k = 0; k < inputs_.cols(); ++k)
        gradient[2 + k] += signal * stretches[k] * (column * squares_from(j, k)).sum();
    }
    for (std::size_t k = 0; k < point.size(); ++k)
      gradient[k] *= (k < 2 ? kVariance : kLength).slope(point[k]);
    weights_ *= signal;
    return (means_.dot(weights_) / signal + log_determinant + repeats * std::log(noise) +
            replicate_squares_ / noise) /
           2;
  }

  /// The weights of the kernel expansion at the point last given to `cost`.
  [[nodiscard]] std::span<const double> weights() const { return as_span(weights_); }

 private:
  /// The squared differences in one input between `row` and each row from it on.
  [[nodiscard]] auto squares_from(Eigen::Index row, Eigen::Index input) const
      -> decltype((std::declval<const Eigen::MatrixXd&>().col(0).tail(0).array() - 0.0).square()) {
    return (inputs_.col(input).tail(size_ - row).array() - inputs_(row, input)).square();
  }

  Eigen::Index size_;
  Eigen::MatrixXd inputs_;
  Eigen::VectorXd counts_, means_, weights_;
  double replicate_squares_ = 0;  ///< The sum of squares of the replicates around their means.
  Eigen::MatrixXd correlation_, slopes_;
  /// Holds the covariance K, then its inverse, and at last K^-1 - a a' with a = K^-1 y, which is twice the
  /// cost's derivative by K.
  Eigen::MatrixXd by_covariance_;
};

std::unique_ptr<Regressor> fit(const RowMatrix& inputs, std::span<const double> target,
                               const Tuning& /*tuning*/, std::uint64_t /*seed*/) {
  const DistinctRows distinct(inputs);
  Likelihood likelihood(distinct, target);
  std::vector<double> start{kVariance.free(1), kVariance.free(0.1)};
  start.resize(2 + inputs.cols(), kLength.free(1));
  const std::vector<double> best =
      minimize([&](auto point, auto gradient) { return likelihood.cost(point, gradient); }, start);
  likelihood.cost(best, start);
  return std::make_unique<KernelExpansion>(Kernel{KernelShape::matern, Likelihood::stretch(best)},
                                           distinct.rows, likelihood.weights(), 0);
}

}  // namespace

RegressorKind gaussian_process_kind() {
  return {"gaussian-process", {}, false, 600, fit_each<fit>, KernelExpansion::load};
}

}  // namespace beadwise
