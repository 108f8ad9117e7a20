#include "learn/regressors/response_surface.hpp"

#include <algorithm>

#include "learn/regressors/regressor.hpp"
#include "learn/statistics/linear_fit.hpp"

namespace beadwise {
namespace {

class ResponseSurface final : public Regressor {
 public:
  ResponseSurface(std::size_t width, std::vector<double> coefficients)
      : terms_(quadratic_terms(width)), coefficients_(std::move(coefficients)) {}

  [[nodiscard]] std::vector<double> predict(const RowMatrix& inputs) const override {
    const Eigen::MatrixXd design = design_matrix(inputs, terms_);
    std::vector<double> result(inputs.rows());
    for (Eigen::Index term = 0; term < design.cols(); ++term)
      Eigen::VectorXd::Map(result.data(), design.rows()) += coefficients_[term] * design.col(term);
    return result;
  }

  [[nodiscard]] Node to_node() const override {
    return Node::table({{"coefficients", Node::list(coefficients_)}});
  }

 private:
  std::vector<Indices> terms_;
  std::vector<double> coefficients_;
};

std::unique_ptr<Regressor> fit(const RowMatrix& inputs, std::span<const double> target,
                               const Tuning& /*tuning*/, std::uint64_t /*seed*/) {
  return std::make_unique<ResponseSurface>(
      inputs.cols(), LinearFit(design_matrix(inputs, quadratic_terms(inputs.cols())), target).coefficients);
}

std::unique_ptr<Regressor> load(const Node& table, std::size_t width) {
  return std::make_unique<ResponseSurface>(width,
                                           table.at("coefficients").numbers(quadratic_terms(width).size()));
}

}  // namespace

std::vector<Indices> quadratic_terms(std::size_t width) {
  std::vector<Indices> terms(1);
  for (std::size_t i = 0; i < width; ++i) terms.push_back({i});
  for (std::size_t i = 0; i < width; ++i) {
    for (std::size_t j = i + 1; j < width; ++j) terms.push_back({i, j});
  }
  for (std::size_t i = 0; i < width; ++i) terms.push_back({i, i});
  return terms;
}

Eigen::MatrixXd design_matrix(const RowMatrix& inputs, const std::vector<Indices>& terms) {
  Eigen::MatrixXd design = Eigen::MatrixXd::Ones(inputs.rows(), std::ssize(terms));
  for (Eigen::Index term = 0; term < design.cols(); ++term) {
    for (const std::size_t input : terms[term])
      design.col(term).array() *= inputs.col(static_cast<Eigen::Index>(input)).array();
  }
  return design;
}

RegressorKind response_surface_kind() {
  return {"response-surface", {}, false, 100'000, fit_each<fit>, load};
}

}  // namespace beadwise
