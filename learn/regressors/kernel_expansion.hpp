#pragma once

#include <cstdint>

#include "learn/regressors/regressor.hpp"

namespace beadwise {

/// With d = sum of stretch_k (x_k - c_k)^2: exp(-d), or Matérn 3/2 of d.
enum class KernelShape : std::uint8_t { gaussian, matern };

struct Kernel {
  KernelShape shape;
  std::vector<double> stretch;

  /// The kernel between `point` and each centre. `centres` has a row for each input.
  void evaluate(std::span<const double> point, const Rows& centres, std::span<double> result) const;
  /// Between all rows.
  [[nodiscard]] Rows matrix(const Rows& rows) const;
};

/// offset + sum of weight_i kernel(x, centre_i): what kernel ridge, SVR and a Gaussian process all come to.
class KernelExpansion final : public Regressor {
 public:
  KernelExpansion(Kernel kernel, const Rows& centres, std::span<const double> weights, double offset);

  [[nodiscard]] std::vector<double> predict(const Rows& inputs) const override;
  [[nodiscard]] Node to_node() const override;
  /// A Gaussian kernel is a product over the inputs, so the background is summed once and for all.
  [[nodiscard]] Rows quick_coalition_means(const Rows& inputs, const Rows& background) const override;

  static std::unique_ptr<Regressor> load(const Node& table, std::size_t width);

 private:
  /// A row for each subset of the inputs: the product of the kernel's factors over it, at each centre.
  void subset_products(std::span<const double> point, Rows& products) const;

  Kernel kernel_;
  Rows centres_;  ///< A row for each input.
  std::vector<double> weights_;
  double offset_;
};

}  // namespace beadwise
