#include "learn/regressors/kernel_expansion.hpp"

#include <algorithm>

#include "core/choice.hpp"
#include "core/numeric/vector_math.hpp"
#include "core/parallel.hpp"
#include "learn/model/matern.hpp"

namespace beadwise {
namespace {

constexpr std::array<Choice<KernelShape>, 2> kShapes{
    {{"gaussian", KernelShape::gaussian}, {"matern", KernelShape::matern}}};

}  // namespace

void Kernel::evaluate(std::span<const double> point, const Eigen::MatrixXd& centres,
                      std::span<double> result) const {
  std::ranges::fill(result, 0);
  for (Eigen::Index k = 0; k < centres.cols(); ++k)
    add_squares(point[k], as_span(centres.col(k)), stretch[k], result);
  shape == KernelShape::gaussian ? decay_in_place(result) : matern_in_place(result);
}

RowMatrix Kernel::matrix(const RowMatrix& rows) const {
  const Eigen::MatrixXd centres = rows;
  RowMatrix result(rows.rows(), rows.rows());
  for (Eigen::Index i = 0; i < rows.rows(); ++i)
    evaluate(as_span(rows.row(i)), centres, as_span(result.row(i)));
  return result;
}

KernelExpansion::KernelExpansion(Kernel kernel, const RowMatrix& centres, std::span<const double> weights,
                                 double offset)
    : kernel_(std::move(kernel)), offset_(offset) {
  // The first centre always stays, because a model file may not have an empty list of them.
  Indices used;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0 || i == 0) used.push_back(i);
  }
  centres_ = centres(used, Eigen::all);
  weights_ = as_column(weights)(used);
}

std::vector<double> KernelExpansion::predict(const RowMatrix& inputs) const {
  constexpr std::size_t kRowsPerTask = 1024;
  std::vector<double> result(inputs.rows());
  parallel_chunks(result.size(), kRowsPerTask, [&](std::size_t begin, std::size_t end) {
    Eigen::VectorXd values(weights_.size());
    for (std::size_t row = begin; row < end; ++row) {
      kernel_.evaluate(as_span(inputs.row(static_cast<Eigen::Index>(row))), centres_, as_span(values));
      result[row] = offset_ + values.dot(weights_);
    }
  });
  return result;
}

Node KernelExpansion::to_node() const {
  return Node::table({{"kernel", name_in(kShapes, kernel_.shape)},
                      {"stretch", Node::list(kernel_.stretch)},
                      {"offset", offset_},
                      {"weights", Node::list(weights_)},
                      {"centres", beadwise::to_node(centres_)}});
}

std::unique_ptr<Regressor> KernelExpansion::load(const Node& table, std::size_t width) {
  const RowMatrix centres = rows_from(table.at("centres"), width);
  const Kernel kernel{choose(kShapes, table.at("kernel").text(), "kernel", table.where()).value,
                      table.at("stretch").numbers(width)};
  if (std::ranges::min(kernel.stretch) < 0) table.at("stretch").refuse("is negative", "Fit the model again");
  return std::make_unique<KernelExpansion>(kernel, centres, table.at("weights").numbers(centres.rows()),
                                           table.at("offset").number());
}

}  // namespace beadwise
