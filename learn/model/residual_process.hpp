#pragma once

#include <Eigen/Core>

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "io/node.hpp"

namespace beadwise {

/// A print setting as an input of the Gaussian process.
struct Site {
  std::vector<double> features;  ///< Scaled so that a difference of 1 is a large change of the setting.
  double across = 0;             ///< 0 for a load along the beads, and 1 for a load across them.
  /// For each constant of the physics, the change of the prediction for one prior standard deviation of it.
  std::vector<double> sensitivity;
  std::size_t labels = 0;  ///< How many features, at the end of the list, are categorical.

  /// The difference from `other` in feature `k`. For a categorical feature it is 0 if equal, and otherwise 1.
  [[nodiscard]] double step(const Site& other, std::size_t k) const {
    const double difference = features[k] - other.features[k];
    return k + labels < features.size() || difference == 0 ? difference : 1;
  }

  /// Moves this site `share` of the way to `other`. Its categorical features do not change.
  void blend(const Site& other, double share);
};

/// The hyperparameters of the residual. The error of the physics for one coupon, on the link's scale, is the
/// sum of five independent parts:
///   1. `smooth`: a smooth function of the setting (Matérn 3/2),
///   2. `setting`: a part peculiar to that setting,
///   3. the linear effect of the physics' constants under their priors (see `Site::sensitivity`),
///   4. `print`: a part shared by the coupons of one print,
///   5. `coupon`: a part peculiar to the coupon.
/// Parts 1 and 2 are scaled by `tilt_factor` of `signal_tilt`, and parts 4 and 5 by that of `noise_tilt`,
/// because welds vary more than beads. Each categorical feature, such as the material, adds an offset.
struct ResidualParameters {
  std::vector<double> length_scales;  ///< The smooth part's length scale in each feature.
  double smooth = 0;                  ///< This and the next three are standard deviations.
  double setting = 0;
  double print = 0;
  double coupon = 0;
  double signal_tilt = 0;
  double noise_tilt = 0;
  std::vector<double> offsets;  ///< For each categorical feature, the standard deviation of its offsets.
};

/// The factor on a standard deviation. It is exp(`tilt`) times as large across the beads as along them.
inline double tilt_factor(double tilt, double across) { return std::exp(tilt * (across - 0.5)); }

/// The correlation of the part that is peculiar to a setting, from the squared distance between two sites'
/// features (Askey's kernel). It is 1 for the same setting, and falls to 0 for one that differs by 3%.
inline double setting_correlation(double squared_distance) {
  // A chosen threshold. A wider reach joins more nearly equal settings, but blurs those that really differ.
  constexpr double kReach = 0.03;
  if (squared_distance >= kReach * kReach) return 0;
  const double closeness = 1 - std::sqrt(squared_distance) / kReach;
  return closeness * closeness * closeness * closeness;
}

/// A setting that was printed, with the weighted mean of its prints' residuals.
struct Anchor {
  Site site;
  double residual = 0;
  double variance = 0;  ///< The variance of that mean.
  /// The variance among this setting's coupons. If it exceeds the usual scatter, new coupons here get it too.
  double scatter = 0;
};

/// The predicted residual at one setting, on the link's scale.
struct ResidualEstimate {
  double mean = 0;
  double model_variance = 0;    ///< The uncertainty of `mean`, which more tests would shrink.
  double scatter_variance = 0;  ///< The variance of a new coupon from a new print around the true mean.
};

/// A Gaussian process on what the physics misses. Away from the data its mean fades to the physics.
class ResidualProcess {
 public:
  /// `repeats` is the number of prints beyond the first of each setting. Without anchors the process is the
  /// prior. There may be at most `kMostAnchors`. Throws `std::domain_error` if their covariance is not
  /// positive definite.
  ResidualProcess(ResidualParameters parameters, std::vector<Anchor> anchors, std::size_t repeats);

  [[nodiscard]] ResidualEstimate predict(const Site& site) const;

  /// The posterior covariance of the mean residuals at these sites, without the scatter of new coupons.
  [[nodiscard]] Eigen::MatrixXd covariance(std::span<const Site> sites) const;

  [[nodiscard]] const ResidualParameters& parameters() const { return parameters_; }
  [[nodiscard]] const std::vector<Anchor>& anchors() const { return anchors_; }
  [[nodiscard]] std::size_t repeats() const { return repeats_; }

 private:
  /// Sets `result` to the site's covariance with each anchor, from parts 1 and 2 and the offsets. Returns the
  /// scatter of an anchor at the same setting, or 0 if there is none.
  double signal_covariance(const Site& site, std::span<double> result) const;
  /// Sets `covariance` to the site's whole covariance with each anchor, and `whitened` to `whitening_` times
  /// that. Returns the scatter that `signal_covariance` does.
  double project(const Site& site, std::span<double> covariance, std::span<double> whitened) const;

  ResidualParameters parameters_;
  std::vector<Anchor> anchors_;
  std::size_t repeats_;
  // Each of these has a row for each anchor.
  Eigen::MatrixXd features_;
  Eigen::MatrixXd sensitivity_;
  Eigen::VectorXd amplitudes_;  ///< The `tilt_factor` of the signal.
  Eigen::VectorXd weights_;     ///< The inverse of the anchors' covariance, times their residuals.
  Eigen::MatrixXd whitening_;   ///< The inverse of the lower Cholesky factor of that covariance.
};

/// A chosen bound on the cost: a fit grows with the cube of the anchors, and a prediction with their square.
inline constexpr std::size_t kMostAnchors = 800;

Node to_node(const ResidualProcess& process);
/// Reads what `to_node` wrote, and refuses it unless it has these numbers of features, of categorical
/// features among them, and of constants of the physics.
ResidualProcess residual_process_from(const Node& table, std::size_t features, std::size_t labels,
                                      std::size_t constants);

}  // namespace beadwise
