#include "learn/model/residual_process.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <array>

#include "core/choice.hpp"
#include "core/numeric/vector_math.hpp"
#include "core/parallel.hpp"
#include "io/quantity_key.hpp"
#include "learn/model/matern.hpp"

namespace beadwise {
namespace {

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

/// Adds `matrix` (by columns, with `result.size()` rows) times `factors` to `result`. With `lower`, the rows
/// above the diagonal are known to be zero.
BEADWISE_VECTORIZED void add_product(std::span<const double> matrix, std::span<const double> factors,
                                     bool lower, std::span<double> result) {
  const std::size_t rows = result.size();
  for (std::size_t column = 0; column < factors.size(); ++column) {
    const double factor = factors[column];
    const double* values = matrix.data() + column * rows;
#pragma omp simd
    for (std::size_t row = lower ? column / 4 * 4 : 0; row < rows; ++row) result[row] += factor * values[row];
  }
}

}  // namespace

void Site::blend(const Site& other, double share) {
  const auto toward = [share](double own, double target) { return std::lerp(own, target, share); };
  for (std::size_t k = 0; k + labels < features.size(); ++k)
    features[k] = toward(features[k], other.features[k]);
  std::ranges::transform(sensitivity, other.sensitivity, sensitivity.begin(), toward);
  across = toward(across, other.across);
}

ResidualProcess::ResidualProcess(ResidualParameters parameters, std::vector<Anchor> anchors,
                                 std::size_t repeats)
    : parameters_(std::move(parameters)), anchors_(std::move(anchors)), repeats_(repeats) {
  const std::size_t count = anchors_.size();
  if (count == 0) return;
  features_.resize(count * parameters_.length_scales.size());
  sensitivity_.resize(count * anchors_.front().site.sensitivity.size());
  for (std::size_t i = 0; i < count; ++i) {
    const Site& site = anchors_[i].site;
    for (std::size_t k = 0; k < site.features.size(); ++k) features_[k * count + i] = site.features[k];
    for (std::size_t k = 0; k < site.sensitivity.size(); ++k)
      sensitivity_[k * count + i] = site.sensitivity[k];
    amplitudes_.push_back(tilt_factor(parameters_.signal_tilt, site.across));
  }

  const auto size = static_cast<Eigen::Index>(count);
  Eigen::MatrixXd covariance(size, size);
  Eigen::VectorXd residuals(size);
  for (Eigen::Index i = 0; i < size; ++i) {
    const Anchor& anchor = anchors_[static_cast<std::size_t>(i)];
    signal_covariance(anchor.site, {covariance.col(i).data(), count});
    covariance(i, i) += anchor.variance;
    residuals[i] = anchor.residual;
  }
  const Eigen::Map<const Eigen::MatrixXd> sensitivity(sensitivity_.data(), size,
                                                      static_cast<Eigen::Index>(sensitivity_.size()) / size);
  covariance.noalias() += sensitivity * sensitivity.transpose();
  const Eigen::LLT<Eigen::MatrixXd> factor(covariance);
  const Eigen::VectorXd weights = factor.solve(residuals);
  weights_.assign(weights.begin(), weights.end());
  const Eigen::MatrixXd whitening = factor.matrixL().solve(Eigen::MatrixXd::Identity(size, size));
  if (factor.info() != Eigen::Success || !whitening.allFinite() || !weights.allFinite()) {
    throw std::domain_error("the residual's covariance is not positive definite");
  }
  whitening_.assign(whitening.data(), whitening.data() + whitening.size());
}

double ResidualProcess::signal_covariance(const Site& site, std::span<double> result) const {
  const std::span features = site.features;
  const std::size_t first_label = features.size() - site.labels;
  const std::size_t count = anchors_.size();
  std::array<double, kMostAnchors> plain;
  std::fill_n(plain.begin(), count, 0);
  std::ranges::fill(result, 0);
  for (std::size_t k = 0; k < features.size(); ++k) {
    const double weight = 1 / (parameters_.length_scales[k] * parameters_.length_scales[k]);
    const double most = k < first_label ? HUGE_VAL : 1;
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
      const double step = features[k] - features_[k * count + i];
      const double square = std::min(step * step, most);
      plain[i] += square;
      result[i] += weight * square;
    }
  }
  matern_in_place(result);
  const double amplitude = tilt_factor(parameters_.signal_tilt, site.across);
  const double smooth = amplitude * parameters_.smooth * parameters_.smooth;
  const double setting = amplitude * parameters_.setting * parameters_.setting;
  double scatter = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double same = sameness(plain[i]);
    result[i] = amplitudes_[i] * (smooth * result[i] + setting * same);
    if (same > 0) scatter = std::max(scatter, same * anchors_[i].scatter);
  }
  for (std::size_t k = first_label; k < features.size(); ++k) {
    const double variance = std::pow(parameters_.offsets[k - first_label], 2);
    for (std::size_t i = 0; i < count; ++i)
      result[i] += features[k] == features_[k * count + i] ? variance : 0;
  }
  return scatter;
}

double ResidualProcess::project(const Site& site, std::span<double> covariance,
                                std::span<double> whitened) const {
  if (anchors_.empty()) return 0;
  const double own_scatter = signal_covariance(site, covariance);
  add_product(sensitivity_, site.sensitivity, false, covariance);
  std::ranges::fill(whitened, 0);
  add_product(whitening_, covariance, true, whitened);
  return own_scatter;
}

std::vector<double> ResidualProcess::covariance(std::span<const Site> sites) const {
  const std::size_t count = sites.size();
  std::vector<std::vector<double>> whitened(count, std::vector<double>(anchors_.size()));
  std::vector<double> scratch(anchors_.size());
  for (std::size_t i = 0; i < count; ++i) project(sites[i], scratch, whitened[i]);
  std::vector<double> result(count * count);
  for (std::size_t start = 0; start < count; start += kMostAnchors) {
    std::vector<Anchor> part;
    for (const Site& site : sites.subspan(start, std::min(kMostAnchors, count - start)))
      part.push_back({site, 0, 1});
    const ResidualProcess prior(parameters_, part, 0);
    for (std::size_t i = 0; i < count; ++i) {
      const std::span row(result.data() + i * count + start, part.size());
      prior.signal_covariance(sites[i], row);
      add_product(prior.sensitivity_, sites[i].sensitivity, false, row);
      for (std::size_t j = 0; j < row.size(); ++j) row[j] -= dot(whitened[i], whitened[start + j]);
    }
  }
  return result;
}

ResidualEstimate ResidualProcess::predict(const Site& site) const {
  std::array<double, 2 * kMostAnchors> storage;
  const std::span covariance(storage.data(), anchors_.size());
  const std::span whitened(storage.data() + kMostAnchors, anchors_.size());
  const double own_scatter = project(site, covariance, whitened);
  const double mean = dot(covariance, weights_);

  const double signal =
      tilt_factor(parameters_.signal_tilt, site.across) * std::hypot(parameters_.smooth, parameters_.setting);
  const double noise =
      tilt_factor(parameters_.noise_tilt, site.across) * std::hypot(parameters_.print, parameters_.coupon);
  const double before_data = signal * signal + dot(parameters_.offsets, parameters_.offsets) +
                             dot(site.sensitivity, site.sensitivity);
  return {mean, std::max(before_data - dot(whitened, whitened), 0.0), std::max(noise * noise, own_scatter)};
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
    list.refuse("has a wrong length", "Fit the model again");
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
