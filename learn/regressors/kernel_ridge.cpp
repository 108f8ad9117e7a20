#include <Eigen/Cholesky>

#include <utility>

#include "learn/regressors/kernel_expansion.hpp"

namespace beadwise {
namespace {

/// Replicates are merged exactly: their mean gets the penalty divided by their number. One kernel matrix
/// serves all penalties, and one factorisation all targets.
void fit_all(const RowMatrix& inputs, const Eigen::MatrixXd& targets, std::span<const Tuning> tunings,
             std::uint64_t /*seed*/, const RegressorKind::Receiver& receive) {
  const DistinctRows distinct(inputs);

  Kernel kernel{KernelShape::gaussian};
  RowMatrix gram;
  for (std::size_t index = 0; index < tunings.size(); ++index) {
    const std::vector<double> stretch(inputs.cols(), tunings[index].at("gamma"));
    if (std::exchange(kernel.stretch, stretch) != stretch) gram = kernel.matrix(distinct.rows);
    // The matrix is symmetric, and its transpose is copied in the order of memory.
    Eigen::MatrixXd system = gram.transpose();
    system.diagonal() += tunings[index].at("lambda") * as_column(distinct.counts).cwiseInverse();
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factor(system);
    for (Eigen::Index target = 0; target < targets.cols(); ++target) {
      const Eigen::VectorXd weights = factor.solve(as_column(distinct.means(as_span(targets.col(target)))));
      receive(index, target, std::make_unique<KernelExpansion>(kernel, distinct.rows, as_span(weights), 0));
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
