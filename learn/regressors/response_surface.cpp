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

  [[nodiscard]] std::vector<double> predict(const Rows& inputs) const override {
    const Rows columns = term_columns(inputs, terms_);
    std::vector<double> result(inputs.size());
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      for (std::size_t row = 0; row < result.size(); ++row)
        result[row] += coefficients_[term] * columns[term][row];
    }
    return result;
  }

  [[nodiscard]] Node to_node() const override {
    return Node::table({{"coefficients", Node::list(coefficients_)}});
  }

 private:
  std::vector<Indices> terms_;
  std::vector<double> coefficients_;
};

std::unique_ptr<Regressor> fit(const Rows& inputs, std::span<const double> target, const Tuning& /*tuning*/,
                               std::uint64_t /*seed*/) {
  return std::make_unique<ResponseSurface>(
      inputs.width(), LinearFit(term_columns(inputs, quadratic_terms(inputs.width())), target).coefficients);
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

Rows term_columns(const Rows& inputs, const std::vector<Indices>& terms) {
  Rows columns(inputs.size(), terms.size());
  for (std::size_t term = 0; term < terms.size(); ++term) {
    std::ranges::fill(columns[term], 1);
    for (const std::size_t input : terms[term]) {
      for (std::size_t row = 0; row < inputs.size(); ++row) columns[term][row] *= inputs[row][input];
    }
  }
  return columns;
}

RegressorKind response_surface_kind() {
  return {"response-surface", {}, false, 100'000, fit_each<fit>, load};
}

}  // namespace beadwise
