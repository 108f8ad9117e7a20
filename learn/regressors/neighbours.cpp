#include <algorithm>

#include "core/numeric/vector_math.hpp"
#include "learn/regressors/regressor.hpp"

namespace beadwise {
namespace {

/// The mean of the k nearest samples. Samples tied for the last place share it, so the order of rows has no
/// effect.
class Neighbours final : public Regressor {
 public:
  Neighbours(Rows by_input, std::vector<double> targets, std::size_t k)
      : by_input_(std::move(by_input)),
        targets_(std::move(targets)),
        k_(std::clamp<std::size_t>(k, 1, targets_.size())) {}

  [[nodiscard]] std::vector<double> predict(const Rows& inputs) const override {
    std::vector<double> result(inputs.size());
    std::vector<double> distances(targets_.size());
    std::vector<double> nearest(k_);
    for (std::size_t row = 0; row < inputs.size(); ++row) {
      std::ranges::fill(distances, 0);
      for (std::size_t k = 0; k < inputs.width(); ++k)
        add_squares(inputs[row][k], by_input_[k], 1, distances);
      std::ranges::partial_sort_copy(distances, nearest);
      const Range tie{nearest.back() * (1 - 1e-9), nearest.back() * (1 + 1e-9)};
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
    return Node::table({{"k", k_},
                        {"targets", Node::list(targets_)},
                        {"samples", beadwise::to_node(by_input_.transposed())}});
  }

 private:
  Rows by_input_;
  std::vector<double> targets_;
  std::size_t k_;
};

std::unique_ptr<Regressor> fit(const Rows& inputs, std::span<const double> target, const Tuning& tuning,
                               std::uint64_t /*seed*/) {
  return std::make_unique<Neighbours>(inputs.transposed(), std::vector(target.begin(), target.end()),
                                      static_cast<std::size_t>(tuning.at("k")));
}

std::unique_ptr<Regressor> load(const Node& table, std::size_t width) {
  const Rows samples = rows_from(table.at("samples"), width);
  return std::make_unique<Neighbours>(samples.transposed(), table.at("targets").numbers(samples.size()),
                                      table.at("k").count());
}

}  // namespace

RegressorKind neighbours_kind() {
  return {"neighbours", {{"k", {5, 6, 7, 8, 9, 10, 11}, {1, 1000}}}, true, 10'000, fit_each<fit>, load};
}

}  // namespace beadwise
