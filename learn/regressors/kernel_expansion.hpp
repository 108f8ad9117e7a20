#pragma once

#include <cstdint>

#include "learn/regressors/regressor.hpp"

namespace beadwise {

/// The kernel as a function of the squared distance d = sum of stretch_k (x_k - c_k)^2 between a point x and
/// a centre c: exp(-d) for `gaussian`, and (1 + sqrt(3 d)) exp(-sqrt(3 d)) for `matern`.
enum class KernelShape : std::uint8_t { gaussian, matern };

struct Kernel {
  KernelShape shape;
  std::vector<double> stretch;  ///< For each input, one over its squared length scale.

  /// Sets `result` to the kernel between `point` and each row of `centres`.
  void evaluate(std::span<const double> point, const Eigen::MatrixXd& centres,
                std::span<double> result) const;
  /// The Gram matrix: the kernel between each pair of rows.
  [[nodiscard]] RowMatrix matrix(const RowMatrix& rows) const;
};

/// f(x) = offset + sum of weight_i kernel(x, centre_i). Kernel ridge regression, SVR and the mean of a
/// Gaussian process all have this form.
class KernelExpansion final : public Regressor {
 public:
  /// `centres` has a row for each weight. Centres of zero weight are dropped.
  KernelExpansion(Kernel kernel, const RowMatrix& centres, std::span<const double> weights, double offset);

  [[nodiscard]] std::vector<double> predict(const RowMatrix& inputs) const override;
  [[nodiscard]] Node to_node() const override;

  static std::unique_ptr<Regressor> load(const Node& table, std::size_t width);

 private:
  Kernel kernel_;
  Eigen::MatrixXd centres_;
  Eigen::VectorXd weights_;
  double offset_;
};

}  // namespace beadwise
