#include "learn/model/residual_process.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <array>

#include "core/choice.hpp"
#include "core/numeric/matrix.hpp"
#include "core/parallel.hpp"
#include "io/quantity_key.hpp"
#include "learn/model/matern.hpp"

namespace beadwise {
namespace {

// A model file with values beyond these ranges is taken to be damaged.
constexpr Range kDeviation{0, 1e3};
constexpr Range kTilt{-20, 20};
constexpr std::array<QuantityKey<ResidualParameters>, 6> kKeys{{
    {"smooth", &ResidualParameters::smooth, Dimension::ratio, kDeviation},
    {"setting", &ResidualParameters::setting, Dimension::ratio, kDeviation},
    {"print", &ResidualParameters::print, Dimension::ratio, kDeviation},
    {"coupon", &ResidualParameters::coupon, Dimension::ratio, kDeviation},
    {"signal_tilt", &ResidualParameters::signal_tilt, Dimension::ratio, kTilt},
    {"noise_tilt", &ResidualParameters::noise_tilt, Dimension::ratio, kTilt},
}};

/// Adds `matrix` times `factors` to `result`, with AVX2 where the processor has it. With `lower`, the matrix
/// must be zero above its diagonal; each column then starts at the group of four rows that holds the
/// diagonal.
BEADWISE_VECTORIZED void add_product(const Eigen::MatrixXd& matrix, std::span<const double> factors,
                                     bool lower, std::span<double> result) {
  const std::size_t rows = result.size();
  for (std::size_t column = 0; column < factors.size(); ++column) {
    const double factor = factors[column];
    const double* values = matrix.col(static_cast<Eigen::Index>(column)).data();
#pragma omp simd
    for (std::size_t row = lower ? column / 4 * 4 : 0; row < rows; ++row) result[row] += factor * values[row];
  }
}

}  // namespace

void Site::blend(const Site& other, double share) {
  const auto toward = [share](double start, double target) { return std::lerp(start, target, share); };
  for (std::size_t k = 0; k + labels < features.size(); ++k)
    features[k] = toward(features[k], other.features[k]);
  std::ranges::transform(sensitivity, other.sensitivity, sensitivity.begin(), toward);
  across = toward(across, other.across);
}

ResidualProcess::ResidualProcess(ResidualParameters parameters, std::vector<Anchor> anchors,
                                 std::size_t repeats)
    : parameters_(std::move(parameters)), anchors_(std::move(anchors)), repeats_(repeats) {
  const Eigen::Index count = std::ssize(anchors_);
  if (count == 0) return;
  features_.resize(count, std::ssize(parameters_.length_scales));
  sensitivity_.resize(count, std::ssize(anchors_.front().site.sensitivity));
  amplitudes_.resize(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    const Site& site = anchors_[i].site;
    features_.row(i) = as_column(site.features);
    sensitivity_.row(i) = as_column(site.sensitivity);
    amplitudes_[i] = tilt_factor(parameters_.signal_tilt, site.across);
  }

  Eigen::MatrixXd covariance(count, count);
  Eigen::VectorXd residuals(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    const Anchor& anchor = anchors_[i];
    signal_covariance(anchor.site, as_span(covariance.col(i)));
    covariance(i, i) += anchor.variance;
    residuals[i] = anchor.residual;
  }
  covariance.noalias() += sensitivity_ * sensitivity_.transpose();
  const Eigen::LLT<Eigen::MatrixXd> factor(covariance);
  weights_ = factor.solve(residuals);
  whitening_ = factor.matrixL().solve(Eigen::MatrixXd::Identity(count, count));
  if (factor.info() != Eigen::Success || !whitening_.allFinite() || !weights_.allFinite()) {
    throw std::domain_error("the residual's covariance is not positive definite");
  }
}

double ResidualProcess::signal_covariance(const Site& site, std::span<double> result) const {
  const std::span features = site.features;
  const Eigen::Index first_label = std::ssize(features) - static_cast<Eigen::Index>(site.labels);
  const Eigen::Index count = std::ssize(anchors_);
  // The squared distance to each anchor: here as it is, and in `result` measured in length scales.
  std::array<double, kMostAnchors> unscaled;
  std::fill_n(unscaled.begin(), count, 0);
  std::ranges::fill(result, 0);
  for (Eigen::Index k = 0; k < std::ssize(features); ++k) {
    const double weight = 1 / (parameters_.length_scales[k] * parameters_.length_scales[k]);
    const double most = k < first_label ? HUGE_VAL : 1;
    const double* of_anchors = features_.col(k).data();
#pragma omp simd
    for (Eigen::Index i = 0; i < count; ++i) {
      const double step = features[k] - of_anchors[i];
      const double square = std::min(step * step, most);
      unscaled[i] += square;
      result[i] += weight * square;
    }
  }
  matern_in_place(result);
  const double amplitude = tilt_factor(parameters_.signal_tilt, site.across);
  const double smooth = amplitude * parameters_.smooth * parameters_.smooth;
  const double setting = amplitude * parameters_.setting * parameters_.setting;
  double scatter = 0;
  for (Eigen::Index i = 0; i < count; ++i) {
    const double same = setting_correlation(unscaled[i]);
    result[i] = amplitudes_[i] * (smooth * result[i] + setting * same);
    if (same > 0) scatter = std::max(scatter, same * anchors_[i].scatter);
  }
  for (Eigen::Index k = first_label; k < std::ssize(features); ++k) {
    const double variance = std::pow(parameters_.offsets[k - first_label], 2);
    for (Eigen::Index i = 0; i < count; ++i) result[i] += features[k] == features_(i, k) ? variance : 0;
  }
  return scatter;
}

double ResidualProcess::project(const Site& site, std::span<double> covariance,
                                std::span<double> whitened) const {
  if (anchors_.empty()) return 0;
  const double anchor_scatter = signal_covariance(site, covariance);
  add_product(sensitivity_, site.sensitivity, false, covariance);
  std::ranges::fill(whitened, 0);
  add_product(whitening_, covariance, true, whitened);
  return anchor_scatter;
}

Eigen::MatrixXd ResidualProcess::covariance(std::span<const Site> sites) const {
  const Eigen::Index count = std::ssize(sites);
  Eigen::MatrixXd whitened(std::ssize(anchors_), count);
  std::vector<double> scratch(anchors_.size());
  for (Eigen::Index i = 0; i < count; ++i) project(sites[i], scratch, as_span(whitened.col(i)));
  Eigen::MatrixXd result(count, count);
  // The prior covariance comes from a process that has the sites as anchors, as many at a time as it can
  // hold.
  constexpr auto kBlock = static_cast<Eigen::Index>(kMostAnchors);
  for (Eigen::Index start = 0; start < count; start += kBlock) {
    const Eigen::Index size = std::min(kBlock, count - start);
    std::vector<Anchor> block;
    for (const Site& site : sites.subspan(start, size)) block.push_back({site, 0, 1});
    const ResidualProcess prior(parameters_, block, 0);
    for (Eigen::Index i = 0; i < count; ++i) {
      const std::span column = as_span(result.col(i).segment(start, size));
      prior.signal_covariance(sites[i], column);
      add_product(prior.sensitivity_, sites[i].sensitivity, false, column);
      for (Eigen::Index j = 0; j < size; ++j) column[j] -= whitened.col(i).dot(whitened.col(start + j));
    }
  }
  return result;
}

ResidualEstimate ResidualProcess::predict(const Site& site) const {
  std::array<double, 2 * kMostAnchors> storage;
  const std::span covariance(storage.data(), anchors_.size());
  const std::span whitened(storage.data() + kMostAnchors, anchors_.size());
  const double anchor_scatter = project(site, covariance, whitened);
  const double mean = as_column(covariance).dot(weights_);

  const double signal =
      tilt_factor(parameters_.signal_tilt, site.across) * std::hypot(parameters_.smooth, parameters_.setting);
  const double noise =
      tilt_factor(parameters_.noise_tilt, site.across) * std::hypot(parameters_.print, parameters_.coupon);
  const double prior_variance = signal * signal + as_column(parameters_.offsets).squaredNorm() +
                                as_column(site.sensitivity).squaredNorm();
  return {mean, std::max(prior_variance - as_column(whitened).squaredNorm(), 0.0),
          std::max(noise * noise, anchor_scatter)};
}

Node to_node(const ResidualProcess& process) {
  Node table = Node::table({{"length_scales", Node::list(process.parameters().length_scales)}});
  write_quantities(process.parameters(), kKeys, table);
  table.set("offsets", Node::list(process.parameters().offsets));
  table.set("repeats", process.repeats());
  Node& anchors = table.set("anchors", Node::list());
  for (const Anchor& anchor : process.anchors()) {
    anchors.push(Node::table({{"features", Node::list(anchor.site.features)},
                              {"across", anchor.site.across},
                              {"sensitivity", Node::list(anchor.site.sensitivity)},
                              {"residual", anchor.residual},
                              {"variance", anchor.variance},
                              {"scatter", anchor.scatter}}));
  }
  return table;
}

ResidualProcess residual_process_from(const Node& table, std::size_t features, std::size_t labels,
                                      std::size_t constants) {
  ResidualParameters parameters{table.at("length_scales").numbers(features)};
  for (const auto& key : kKeys) parameters.*key.member = kMissing;
  read_quantities(table, kKeys, parameters);
  parameters.offsets = table.at("offsets").numbers(labels);
  const Node& list = table.at("anchors");
  if (list.items().empty() || list.items().size() > kMostAnchors)
    list.refuse("is empty or too long", "Fit the model again");
  std::vector<Anchor> anchors;
  for (const Node& anchor : list.items()) {
    anchors.push_back(
        {{anchor.at("features").numbers(features), anchor.at("across").quantity(Dimension::ratio, {0, 1.001}),
          anchor.at("sensitivity").numbers(constants), labels},
         anchor.at("residual").number(),
         anchor.at("variance").quantity(Dimension::ratio, {0, 1e6}),
         anchor.at("scatter").quantity(Dimension::ratio, {0, 1e6})});
  }
  try {
    return {std::move(parameters), std::move(anchors), table.at("repeats").count()};
  } catch (const std::domain_error& error) {
    throw InputError(table.where(), error.what(), "Fit the model again");
  }
}

}  // namespace beadwise
