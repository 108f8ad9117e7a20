#include "solver/calibration/least_squares.hpp"

#include <ceres/ceres.h>
#include <ceres/normal_prior.h>

#include <algorithm>
#include <numeric>

#include "core/numeric/statistics.hpp"

namespace beadwise {
namespace {

/// Cauchy's loss keeps 95% of the efficiency of least squares at this many standard deviations.
constexpr double kCauchyWidth = 2.385;

std::vector<double> values_at(std::span<const Constant> constants, const double* scores) {
  std::vector<double> values(constants.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] =
        std::clamp(constants[i].value_at(scores[i]), constants[i].bounds.low, constants[i].bounds.high);
  }
  return values;
}

/// The misfit of one observation divided by the scatter, as a function of the constants' scores. It refers to
/// the scatter, so that it follows each new estimate.
class ObservationCost final : public ceres::CostFunction {
 public:
  ObservationCost(std::span<const Constant> constants, const Misfit& misfit, std::size_t index,
                  const double& scatter)
      : constants_(constants), misfit_(misfit), index_(index), scatter_(scatter) {
    set_num_residuals(1);
    mutable_parameter_block_sizes()->push_back(static_cast<int>(constants.size()));
  }

  bool Evaluate(const double* const* scores, double* residual, double** jacobians) const override {
    const std::vector<double> values = values_at(constants_, scores[0]);
    std::vector<double> gradient(values.size());
    *residual = misfit_(index_, values, gradient) / scatter_;
    for (std::size_t i = 0; jacobians != nullptr && jacobians[0] != nullptr && i < values.size(); ++i) {
      jacobians[0][i] = gradient[i] * constants_[i].step_at(values[i]) / scatter_;
    }
    return std::isfinite(std::accumulate(gradient.begin(), gradient.end(), *residual));
  }

 private:
  std::span<const Constant> constants_;
  const Misfit& misfit_;
  std::size_t index_;
  const double& scatter_;
};

/// The Ceres problem over the constants' scores: a standard normal prior, and a residual for each
/// observation.
class Fit {
 public:
  Fit(std::span<const Constant> constants, std::size_t observations, const Misfit& misfit,
      const LeastSquaresOptions& options)
      : constants_(constants),
        observations_(observations),
        misfit_(misfit),
        options_(options),
        scores_(constants.size()) {
    const auto size = static_cast<int>(constants.size());
    problem_.AddResidualBlock(
        new ceres::NormalPrior(ceres::Matrix::Identity(size, size), ceres::Vector::Zero(size)), nullptr,
        scores_.data());
    ceres::LossFunction* loss =
        options.robust && observations > 0 ? new ceres::CauchyLoss(kCauchyWidth) : nullptr;
    for (std::size_t index = 0; index < observations; ++index) {
      problem_.AddResidualBlock(new ObservationCost(constants, misfit, index, scatter_), loss,
                                scores_.data());
    }
    for (int i = 0; i < size; ++i) {
      const Range bounds = score_bounds(static_cast<std::size_t>(i));
      scores_[static_cast<std::size_t>(i)] = std::clamp(0.0, bounds.low, bounds.high);
      problem_.SetParameterLowerBound(scores_.data(), i, bounds.low);
      problem_.SetParameterUpperBound(scores_.data(), i, bounds.high);
    }
  }

  /// Alternates between fitting the constants and estimating the scatter. The scatter starts as wide as the
  /// misfits at the priors and narrows with the fit, so that the robust loss does not reject good data at
  /// first.
  LeastSquaresSummary run() {
    // Chosen limits, which trade time against the convergence of the scatter.
    constexpr int kMostRounds = 8;
    constexpr double kScatterTolerance = 0.02;  // Relative.
    scatter_ = std::max(options_.scatter, estimate_scatter(0));
    ceres::Matrix covariance;
    for (int round = 0; round < kMostRounds; ++round) {
      solve();
      covariance = score_covariance();
      const double fitted = static_cast<double>(scores_.size()) - covariance.trace();
      const double next = estimate_scatter(fitted);
      if (std::abs(next / scatter_ - 1) < kScatterTolerance || round + 1 == kMostRounds) break;
      scatter_ = next;
    }
    return summarize(covariance);
  }

 private:
  [[nodiscard]] Range score_bounds(std::size_t i) const {
    return {constants_[i].score_of(constants_[i].bounds.low),
            constants_[i].score_of(constants_[i].bounds.high)};
  }

  void solve() {
    ceres::Solver::Options options;
    options.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
    options.logging_type = ceres::SILENT;
    options.max_num_iterations = 60;
    options.function_tolerance = 1e-9;
    ceres::Solver::Summary summary;
    ceres::Solve(options, &problem_, &summary);
    if (!summary.IsSolutionUsable()) throw std::runtime_error("calibration failed: " + summary.message);
  }

  ceres::Matrix score_covariance() {
    ceres::Covariance::Options options;
    options.algorithm_type = ceres::DENSE_SVD;
    options.null_space_rank = -1;
    ceres::Covariance covariance(options);
    const auto size = static_cast<Eigen::Index>(scores_.size());
    ceres::Matrix result(size, size);
    if (!covariance.Compute(std::vector<const double*>{scores_.data()}, &problem_) ||
        !covariance.GetCovarianceBlock(scores_.data(), scores_.data(), result.data())) {
      throw std::runtime_error("calibration failed: the constants have no covariance");
    }
    return result;
  }

  /// The standard deviation of the misfits at the current scores, blended with the prior scatter. `fitted` is
  /// the effective number of degrees of freedom that the constants took from the data.
  [[nodiscard]] double estimate_scatter(double fitted) const {
    const std::vector<double> values = values_at(constants_, scores_.data());
    std::vector<double> gradient(values.size());
    std::vector<double> misfits(observations_);
    for (std::size_t i = 0; i < observations_; ++i) misfits[i] = misfit_(i, values, gradient);
    // Misfits are capped at this chosen number of robust standard deviations. A lower cap resists outliers
    // better, but understates the scatter of normal errors.
    constexpr double kOutlierSpreads = 3.5;
    const double cap = options_.robust ? kOutlierSpreads * robust_spread(misfits) : HUGE_VAL;
    double squares = options_.scatter_weight * options_.scatter * options_.scatter;
    for (const double misfit : misfits) squares += std::min(misfit * misfit, cap * cap);
    const double freedom =
        std::max(static_cast<double>(observations_) - fitted, 0.0) + options_.scatter_weight;
    return std::sqrt(squares / freedom);
  }

  [[nodiscard]] LeastSquaresSummary summarize(const ceres::Matrix& covariance) const {
    // A score this near to a bound counts as on it.
    constexpr double kAtBound = 1e-6;
    // A chosen threshold: a constant is determined if the data leave less than this share of its prior
    // variance.
    constexpr double kMostVarianceLeft = 0.5;
    const std::vector<double> values = values_at(constants_, scores_.data());
    LeastSquaresSummary summary{.covariance = covariance, .scatter = scatter_};
    const Eigen::Index count = covariance.rows();
    for (Eigen::Index i = 0; i < count; ++i) {
      const Range bounds = score_bounds(i);
      const bool inside = scores_[i] > bounds.low + kAtBound && scores_[i] < bounds.high - kAtBound;
      for (Eigen::Index j = 0; j < count; ++j)
        summary.covariance(i, j) *= constants_[i].step_at(values[i]) * constants_[j].step_at(values[j]);
      summary.estimates.push_back(
          {values[i], std::sqrt(summary.covariance(i, i)), inside && covariance(i, i) < kMostVarianceLeft});
    }
    summary.influence.resize(count, static_cast<Eigen::Index>(observations_));
    for (Eigen::Index index = 0; index < summary.influence.cols(); ++index)
      summary.influence.col(index) = influence(index, values, summary.covariance);
    return summary;
  }

  /// The change of the fitted constants per unit increase in the misfit of observation `index`.
  [[nodiscard]] Eigen::VectorXd influence(std::size_t index, const std::vector<double>& values,
                                          const Eigen::MatrixXd& covariance) const {
    Eigen::VectorXd gradient = Eigen::VectorXd::Zero(covariance.rows());
    const double size = misfit_(index, values, {gradient.data(), values.size()}) / (scatter_ * kCauchyWidth);
    const double weight = (options_.robust ? 1 / (1 + size * size) : 1) / (scatter_ * scatter_);
    return -weight * (covariance * gradient);
  }

  std::span<const Constant> constants_;
  std::size_t observations_;
  const Misfit& misfit_;
  LeastSquaresOptions options_;
  std::vector<double> scores_;
  double scatter_ = 1;
  ceres::Problem problem_;
};

}  // namespace

std::vector<double> LeastSquaresSummary::values() const {
  std::vector<double> result(estimates.size());
  std::ranges::transform(estimates, result.begin(), &Estimate::value);
  return result;
}

void LeastSquaresSummary::add_error(std::span<const double> shift) {
  const auto error = Eigen::VectorXd::Map(shift.data(), covariance.rows());
  covariance += error * error.transpose();
  for (Eigen::Index i = 0; i < covariance.rows(); ++i)
    estimates[i].standard_error = std::sqrt(covariance(i, i));
}

LeastSquaresSummary fit_constants(std::span<const Constant> constants, std::size_t observations,
                                  const Misfit& misfit, const LeastSquaresOptions& options) {
  return Fit(constants, observations, misfit, options).run();
}

Eigen::MatrixXd LeastSquaresSummary::correlations() const {
  return covariance.cwiseQuotient((covariance.diagonal() * covariance.diagonal().transpose()).cwiseSqrt());
}

}  // namespace beadwise
