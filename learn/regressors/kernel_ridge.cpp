#include <Eigen/Cholesky>

#include <utility>

#include "learn/regressors/kernel_expansion.hpp"

namespace beadwise {
namespace {

/// Replicates are merged exactly: their mean gets the penalty divided by their number. One kernel matrix
/// serves all penalties, and one factorisation all targets.
void fit_all(const Rows& inputs, const Rows& targets, std::span<const Tuning> tunings, std::uint64_t /*seed*/,
             const RegressorKind::Receiver& receive) {
  const DistinctRows distinct(inputs);
  const auto size = static_cast<Eigen::Index>(distinct.counts.size());
  Kernel kernel{KernelShape::gaussian};
  Rows matrix;
  for (std::size_t index = 0; index < tunings.size(); ++index) {
    const std::vector<double> stretch(inputs.width(), tunings[index].at("gamma"));
    if (std::exchange(kernel.stretch, stretch) != stretch) matrix = kernel.matrix(distinct.rows);
    Eigen::MatrixXd system = Eigen::MatrixXd::Map(matrix.values().data(), size, size);
    system.diagonal() +=
        tunings[index].at("lambda") * Eigen::VectorXd::Map(distinct.counts.data(), size).cwiseInverse();
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factor(system);
    for (std::size_t target = 0; target < targets.size(); ++target) {
      const Eigen::VectorXd weights =
          factor.solve(Eigen::VectorXd::Map(distinct.means(targets[target]).data(), size));
      receive(index, target,
              std::make_unique<KernelExpansion>(kernel, distinct.rows,
                                                std::span(weights.data(), distinct.counts.size()), 0));
    }
  }
}

}  // namespace

RegressorKind kernel_ridge_kind() {
  return {"kernel-ridge",
          {{"gamma", {0.01, 0.1, 1, 10, 100}, {1e-6, 1e6}}, {"lambda", {1e-3, 1e-2, 0.1, 1}, {1e-8, 1e6}}},
          true,
          2000,
          fit_all,
          KernelExpansion::load};
}

}  // namespace beadwise
