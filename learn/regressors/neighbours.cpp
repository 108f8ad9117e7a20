#include <algorithm>

#include "core/numeric/vector_math.hpp"
#include "learn/regressors/regressor.hpp"

namespace beadwise {
namespace {

/// Squared distances that differ by less than this share are equal but for rounding.
constexpr double kTieTolerance = 1e-9;

/// The mean of the k nearest samples. Samples tied for the last place share it, so the order of rows has no
/// effect.
class Neighbours final : public Regressor {
 public:
  Neighbours(Eigen::MatrixXd samples, std::vector<double> targets, std::size_t k)
      : samples_(std::move(samples)),
        targets_(std::move(targets)),
        k_(std::clamp<std::size_t>(k, 1, targets_.size())) {}

  [[nodiscard]] std::vector<double> predict(const RowMatrix& inputs) const override {
    std::vector<double> result(inputs.rows());
    std::vector<double> distances(targets_.size());
    std::vector<double> nearest(k_);
    for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
      std::ranges::fill(distances, 0);
      for (Eigen::Index k = 0; k < inputs.cols(); ++k)
        add_squares(inputs(row, k), as_span(samples_.col(k)), 1, distances);
      std::ranges::partial_sort_copy(distances, nearest);
      const Range tie{nearest.back() * (1 - kTieTolerance), nearest.back() * (1 + kTieTolerance)};
      double nearer = 0, nearer_sum = 0, tied = 0, tied_sum = 0;
      for (std::size_t i = 0; i < distances.size(); ++i) {
        if (distances[i] > tie.high) continue;
        ++(distances[i] < tie.low ? nearer : tied);
        (distances[i] < tie.low ? nearer_sum : tied_sum) += targets_[i];
      }
      result[row] =
          (nearer_sum + (static_cast<double>(k_) - nearer) * tied_sum / tied) / static_cast<double>(k_);
    }
    return result;
  }

  [[nodiscard]] Node to_node() const override {
    return Node::table(
        {{"k", k_}, {"targets", Node::list(targets_)}, {"samples", beadwise::to_node(samples_)}});
  }

 private:
  Eigen::MatrixXd samples_;
  std::vector<double> targets_;
  std::size_t k_;
};

std::unique_ptr<Regressor> fit(const RowMatrix& inputs, std::span<const double> target, const Tuning& tuning,
                               std::uint64_t /*seed*/) {
  return std::make_unique<Neighbours>(inputs, std::vector(target.begin(), target.end()),
                                      static_cast<std::size_t>(tuning.at("k")));
}

std::unique_ptr<Regressor> load(const Node& table, std::size_t width) {
  const RowMatrix samples = rows_from(table.at("samples"), width);
  return std::make_unique<Neighbours>(samples, table.at("targets").numbers(samples.rows()),
                                      table.at("k").count());
}

}  // namespace

RegressorKind neighbours_kind() {
  return {"neighbours", {{"k", {5, 6, 7, 8, 9, 10, 11}, {1, 1000}}}, true, 10'000, fit_each<fit>, load};
}

}  // namespace beadwise
