#include "learn/regressors/kernel_expansion.hpp"

#include <algorithm>
#include <bit>

#include "core/choice.hpp"
#include "core/numeric/vector_math.hpp"
#include "core/parallel.hpp"
#include "learn/model/matern.hpp"

namespace beadwise {
namespace {

constexpr std::array<Choice<KernelShape>, 2> kShapes{
    {{"gaussian", KernelShape::gaussian}, {"matern", KernelShape::matern}}};

BEADWISE_VECTORIZED void multiply(std::span<const double> a, std::span<const double> b,
                                  std::span<double> product) {
#pragma omp simd
  for (std::size_t i = 0; i < product.size(); ++i) product[i] = a[i] * b[i];
}

}  // namespace

void Kernel::evaluate(std::span<const double> point, const Rows& centres, std::span<double> result) const {
  std::ranges::fill(result, 0);
  for (std::size_t k = 0; k < point.size(); ++k) add_squares(point[k], centres[k], stretch[k], result);
  shape == KernelShape::gaussian ? decay_in_place(result) : matern_in_place(result);
}

Rows Kernel::matrix(const Rows& rows) const {
  const Rows centres = rows.transposed();
  Rows result(rows.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) evaluate(rows[i], centres, result[i]);
  return result;
}

KernelExpansion::KernelExpansion(Kernel kernel, const Rows& centres, std::span<const double> weights,
                                 double offset)
    : kernel_(std::move(kernel)), offset_(offset) {
  Indices used;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0 && i > 0) continue;
    used.push_back(i);
    weights_.push_back(weights[i]);
  }
  centres_ = select(centres, used).transposed();
}

std::vector<double> KernelExpansion::predict(const Rows& inputs) const {
  std::vector<double> result(inputs.size());
  parallel_chunks(inputs.size(), 1024, [&](std::size_t begin, std::size_t end) {
    std::vector<double> values(weights_.size());
    for (std::size_t row = begin; row < end; ++row) {
      kernel_.evaluate(inputs[row], centres_, values);
      result[row] = offset_ + dot(values, weights_);
    }
  });
  return result;
}

void KernelExpansion::subset_products(std::span<const double> point, Rows& products) const {
  std::ranges::fill(products[0], 1);
  for (std::size_t subset = 1; subset < products.size(); ++subset) {
    const std::size_t top = std::bit_floor(subset);
    if (subset != top) {
      multiply(products[top], products[subset - top], products[subset]);
      continue;
    }
    const auto k = static_cast<std::size_t>(std::countr_zero(subset));
    std::ranges::fill(products[subset], 0);
    add_squares(point[k], centres_[k], kernel_.stretch[k], products[subset]);
    decay_in_place(products[subset]);
  }
}

Rows KernelExpansion::quick_coalition_means(const Rows& inputs, const Rows& background) const {
  if (kernel_.shape != KernelShape::gaussian) return Rows();
  const std::size_t subsets = std::size_t{1} << inputs.width();
  Rows products(weights_.size(), subsets);
  Rows absent(weights_.size(), subsets);
  for (std::size_t row = 0; row < background.size(); ++row) {
    subset_products(background[row], products);
    for (std::size_t subset = 0; subset < subsets; ++subset) {
      for (std::size_t i = 0; i < weights_.size(); ++i)
        absent[subset][i] += weights_[i] * products[subsets - 1 - subset][i];
    }
  }
  Rows means(subsets, inputs.size());
  for (std::size_t row = 0; row < inputs.size(); ++row) {
    subset_products(inputs[row], products);
    for (std::size_t subset = 0; subset < subsets; ++subset) {
      means[row][subset] =
          offset_ + dot(products[subset], absent[subset]) / static_cast<double>(background.size());
    }
  }
  return means;
}

Node KernelExpansion::to_node() const {
  return Node::table({{"kernel", name_in(kShapes, kernel_.shape)},
                      {"stretch", Node::list(kernel_.stretch)},
                      {"offset", offset_},
                      {"weights", Node::list(weights_)},
                      {"centres", beadwise::to_node(centres_.transposed())}});
}

std::unique_ptr<Regressor> KernelExpansion::load(const Node& table, std::size_t width) {
  const Rows centres = rows_from(table.at("centres"), width);
  const Kernel kernel{choose(kShapes, table.at("kernel").text(), "kernel", table.where()).value,
                      table.at("stretch").numbers(width)};
  if (std::ranges::min(kernel.stretch) < 0) table.at("stretch").refuse("is negative", "Fit the model again");
  return std::make_unique<KernelExpansion>(kernel, centres, table.at("weights").numbers(centres.size()),
                                           table.at("offset").number());
}

}  // namespace beadwise
