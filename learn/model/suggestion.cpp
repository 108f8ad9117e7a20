#include "learn/model/suggestion.hpp"

#include <Eigen/Core>

#include <algorithm>

#include "learn/model/residual_fit.hpp"

namespace beadwise {
namespace {

/// The joint uncertainty of one response's mean at all candidates, on the link's scale.
struct Belief {
  Eigen::MatrixXd covariance;
  Eigen::VectorXd noise;    ///< The variance of the mean of one print.
  Eigen::VectorXd slope;    ///< The derivative of the response by its value on the link's scale.
  double initial_variance;  ///< `variance()` before any test.

  Belief(const Model& model, Response response, std::span<const Setting> candidates) {
    const auto size = static_cast<Eigen::Index>(candidates.size());
    std::vector<Site> sites;
    slope.resize(size);
    for (const Setting& setting : candidates) {
      double linked = 0;
      sites.push_back(model.site(response, model.operate(setting), linked));
      const Link& link = model.physics.link(response);
      slope[static_cast<Eigen::Index>(sites.size()) - 1] = 1 / link.slope(link.inverse(linked));
    }
    const ResidualProcess process = model.predicts(response)
                                        ? model.residuals[response]->planned()
                                        : prior_process(sites[0], stage_of(response).scatter);
    covariance = process.covariance(sites);
    noise.resize(size);
    for (Eigen::Index i = 0; i < size; ++i)
      noise[i] = process.predict(sites[static_cast<std::size_t>(i)]).scatter_variance;
    initial_variance = variance();
  }

  /// The mean variance over the candidates, in the response's units.
  [[nodiscard]] double variance() const {
    return covariance.diagonal().dot(slope.cwiseAbs2()) / static_cast<double>(slope.size());
  }
  /// For each candidate, the variance that its test would remove, summed over all candidates and relative to
  /// the initial variance.
  [[nodiscard]] Eigen::VectorXd gains() const {
    return (covariance.cwiseAbs2() * slope.cwiseAbs2()).cwiseQuotient(covariance.diagonal() + noise) /
           initial_variance;
  }
  /// Conditions the covariance on a test of candidate `i`. The update does not depend on the test's result.
  void observe(Eigen::Index i) {
    const Eigen::VectorXd column = covariance.col(i);
    covariance.noalias() -= column * (column.transpose() / (column[i] + noise[i]));
  }
};

}  // namespace

std::vector<Suggestion> suggest(const Model& model, std::span<const Setting> candidates, std::size_t count) {
  std::vector<Belief> beliefs{{model, Response::strength, candidates}};
  if (model.predicts(Response::force) || model.record.coupons == 0)
    beliefs.emplace_back(model, Response::force, candidates);
  std::vector<Suggestion> plan{{candidates.size(), std::sqrt(beliefs[0].initial_variance)}};
  while (plan.size() <= std::min(count, candidates.size())) {
    Eigen::VectorXd gains = Eigen::VectorXd::Zero(static_cast<Eigen::Index>(candidates.size()));
    for (const Belief& belief : beliefs) gains += belief.gains();
    for (const Suggestion& chosen : std::span(plan).subspan(1))
      gains[static_cast<Eigen::Index>(chosen.candidate)] = -1;
    Eigen::Index best = 0;
    gains.maxCoeff(&best);
    for (Belief& belief : beliefs) belief.observe(best);
    plan.push_back({static_cast<std::size_t>(best), std::sqrt(beliefs[0].variance())});
  }
  return plan;
}

}  // namespace beadwise
