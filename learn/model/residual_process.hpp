#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "io/node.hpp"

namespace beadwise {

/// A print setting as the Gaussian process sees it.
struct Site {
  std::vector<double> features;     ///< A difference of 1 is a large change of the setting.
  double across = 0;                ///< 0 along the beads, 1 across them.
  std::vector<double> sensitivity;  ///< Of the physics to one prior standard deviation of each constant.
  std::size_t labels = 0;           ///< The last features are levels, which differ by 0 or 1.

  [[nodiscard]] double step(const Site& other, std::size_t k) const {
    const double difference = features[k] - other.features[k];
    return k + labels < features.size() || difference == 0 ? difference : 1;
  }

  /// Moves `share` of the way to `other`, and keeps its own labels.
  void blend(const Site& other, double share);
};

/// The error of the physics for one coupon is the sum of five independent parts:
///   a smooth function of the setting (Matérn 3/2), a part peculiar to that setting,
///   what the physics' constants could still change, a part shared by the coupons of a print, and its own.
/// The first two are scaled by exp(signal_tilt (across - 1/2)) and the last two likewise by `noise_tilt`,
/// because welds vary more than beads. Each label, such as the material, adds an offset.
struct ResidualParameters {
  std::vector<double> length_scales;
  double smooth = 0;  ///< This and the next three are standard deviations.
  double setting = 0;
  double print = 0;
  double coupon = 0;
  double signal_tilt = 0;
  double noise_tilt = 0;
  std::vector<double> offsets;  ///< For each label, the standard deviation of what a level adds everywhere.
};

inline double tilt_factor(double tilt, double across) { return std::exp(tilt * (across - 0.5)); }

/// 1 for the same setting, falling to 0 for one that differs by 3% (Askey's kernel).
inline double sameness(double squared_distance) {
  constexpr double kReach = 0.03;
  if (squared_distance >= kReach * kReach) return 0;
  const double closeness = 1 - std::sqrt(squared_distance) / kReach;
  return closeness * closeness * closeness * closeness;
}

/// A setting that was printed, with the weighted mean of its prints' residuals.
struct Anchor {
  Site site;
  double residual = 0;
  double variance = 0;  ///< Of that mean.
  double scatter =
      0;  ///< The variance of its own coupons. Where that exceeds the usual, it holds for new ones too.
};

struct ResidualEstimate {
  double mean = 0;
  double model_variance = 0;    ///< Of the mean at this setting: more tests would shrink it.
  double scatter_variance = 0;  ///< Of a new coupon from a new print around that mean.
};

/// A Gaussian process on what the physics misses. Away from the data its mean fades to the physics.
class ResidualProcess {
 public:
  /// `repeats` is the number of prints beyond the first of each setting. Without anchors it is the prior.
  ResidualProcess(ResidualParameters parameters, std::vector<Anchor> anchors, std::size_t repeats);

  [[nodiscard]] ResidualEstimate predict(const Site& site) const;

  /// How the errors of the means at these sites vary together, by rows.
  [[nodiscard]] std::vector<double> covariance(std::span<const Site> sites) const;

  [[nodiscard]] const ResidualParameters& parameters() const { return parameters_; }
  [[nodiscard]] const std::vector<Anchor>& anchors() const { return anchors_; }
  [[nodiscard]] std::size_t repeats() const { return repeats_; }

 private:
  /// Gives the covariance of the first two parts with each anchor, and returns the scatter of any anchor at
  /// this setting.
  double signal_covariance(const Site& site, std::span<double> result) const;
  /// Sets the covariance with each anchor and its whitened form, and returns the site's own scatter.
  double project(const Site& site, std::span<double> covariance, std::span<double> whitened) const;

  ResidualParameters parameters_;
  std::vector<Anchor> anchors_;
  std::size_t repeats_;
  std::vector<double> features_;     ///< By feature, then anchor.
  std::vector<double> sensitivity_;  ///< By constant, then anchor.
  std::vector<double> amplitudes_;
  std::vector<double> weights_;
  std::vector<double> whitening_;  ///< The inverse Cholesky factor of the anchors' covariance, by columns.
};

inline constexpr std::size_t kMostAnchors = 800;

Node to_node(const ResidualProcess& process);
ResidualProcess residual_process_from(const Node& table, std::size_t features, std::size_t labels,
                                      std::size_t constants);

}  // namespace beadwise
