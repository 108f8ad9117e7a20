#include <algorithm>
#include <numeric>
#include <random>

#include "learn/regressors/regressor.hpp"

namespace beadwise {
namespace {

/// Inputs closer than this are not split apart, as in scikit-learn.
constexpr double kLeastGap = 1e-7;
/// A split must beat the best so far by this share, so that rounding does not decide between equal splits.
constexpr double kLeastGain = 1e-12;

/// A leaf has `value` as its prediction. A split node sends a row to the next node if the row's `input` is at
/// most `value`, and otherwise to the node at `right`.
struct TreeNode {
  double value;
  std::uint32_t input = 0;
  std::uint32_t right = 0;  ///< 0 for a leaf.
};
using Tree = std::vector<TreeNode>;

/// The mean of regression trees.
class Trees final : public Regressor {
 public:
  explicit Trees(std::vector<Tree> trees) : trees_(std::move(trees)) {}

  [[nodiscard]] std::vector<double> predict(const RowMatrix& inputs) const override {
    std::vector<double> result(inputs.rows());
    for (const Tree& tree : trees_) {
      for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
        std::size_t at = 0;
        while (tree[at].right != 0)
          at = inputs(row, tree[at].input) <= tree[at].value ? at + 1 : tree[at].right;
        result[row] += tree[at].value / static_cast<double>(trees_.size());
      }
    }
    return result;
  }

  [[nodiscard]] Node to_node() const override {
    Node list = Node::list();
    for (const Tree& tree : trees_) {
      Node table = Node::table({{"value", Node::list()}, {"input", Node::list()}, {"right", Node::list()}});
      for (const TreeNode& node : tree) {
        table.find("value")->push(node.value);
        table.find("input")->push(std::size_t{node.input});
        table.find("right")->push(std::size_t{node.right});
      }
      list.push(std::move(table));
    }
    return Node::table({{"trees", list}});
  }

 private:
  std::vector<Tree> trees_;
};

/// Grows trees by least squares (CART) on the distinct rows, which are sorted by each input once.
class Grower {
 public:
  explicit Grower(const DistinctRows& distinct)
      : rows_(distinct.rows), sorted_(rows_.cols(), Indices(rows_.rows())) {
    for (std::size_t k = 0; k < sorted_.size(); ++k) {
      std::iota(sorted_[k].begin(), sorted_[k].end(), 0);
      std::ranges::stable_sort(sorted_[k], {}, [&](std::size_t row) { return value(row, k); });
    }
  }

  /// `counts` and `sums` give the number of samples at each distinct row, and the sum of their targets.
  Tree grow(std::vector<double> counts, std::vector<double> sums, int depth) {
    counts_ = std::move(counts);
    sums_ = std::move(sums);
    orders_ = sorted_;
    for (Indices& order : orders_) std::erase_if(order, [&](std::size_t row) { return counts_[row] == 0; });
    Tree tree;
    add_node(0, orders_[0].size(), depth, tree);
    return tree;
  }

 private:
  struct Split {
    /// The sum over both sides of (sum of targets)^2 / count. The greatest has the least error.
    double merit;
    std::size_t input = 0;
    std::size_t middle = 0;  ///< Where the right side starts in that input's order; 0 for no split.
  };

  [[nodiscard]] double value(std::size_t row, std::size_t input) const {
    return rows_(static_cast<Eigen::Index>(row), static_cast<Eigen::Index>(input));
  }

  /// Appends the subtree for the rows from `begin` up to `end`, which are the same rows in each of `orders_`.
  void add_node(std::size_t begin, std::size_t end, int depth, Tree& tree) {
    double count = 0;
    double sum = 0;
    for (std::size_t i = begin; i < end; ++i) {
      count += counts_[orders_[0][i]];
      sum += sums_[orders_[0][i]];
    }
    const std::size_t node = tree.size();
    tree.push_back({sum / count});
    const Split split = depth > 0 ? best_split(begin, end, count, sum) : Split{};
    if (split.middle == 0) return;
    const auto value_at = [&](std::size_t i) { return value(orders_[split.input][i], split.input); };
    const double last_left = value_at(split.middle - 1);
    tree[node] = {(last_left + value_at(split.middle)) / 2, static_cast<std::uint32_t>(split.input)};
    for (Indices& order : orders_) {
      right_rows_.clear();
      std::size_t kept = begin;
      for (std::size_t i = begin; i < end; ++i) {
        if (value(order[i], split.input) <= last_left) {
          order[kept++] = order[i];
        } else {
          right_rows_.push_back(order[i]);
        }
      }
      std::ranges::copy(right_rows_, order.begin() + static_cast<std::ptrdiff_t>(kept));
    }
    add_node(begin, split.middle, depth - 1, tree);
    tree[node].right = static_cast<std::uint32_t>(tree.size());
    add_node(split.middle, end, depth - 1, tree);
  }

  [[nodiscard]] Split best_split(std::size_t begin, std::size_t end, double count, double sum) const {
    Split best{sum * sum / count * (1 + kLeastGain)};
    for (std::size_t k = 0; k < orders_.size(); ++k) {
      double left_count = 0;
      double left_sum = 0;
      for (std::size_t i = begin; i + 1 < end; ++i) {
        left_count += counts_[orders_[k][i]];
        left_sum += sums_[orders_[k][i]];
        if (value(orders_[k][i + 1], k) - value(orders_[k][i], k) < kLeastGap) continue;
        const double merit =
            left_sum * left_sum / left_count + (sum - left_sum) * (sum - left_sum) / (count - left_count);
        if (merit > best.merit) best = {merit * (1 + kLeastGain), k, i + 1};
      }
    }
    return best;
  }

  const RowMatrix& rows_;
  std::vector<Indices> sorted_;  ///< For each input, all rows in its ascending order.
  std::vector<Indices> orders_;  ///< The same for the rows of the current tree, partitioned by its splits.
  Indices right_rows_;
  std::vector<double> counts_, sums_;
};

/// With `trees` in the tuning, grows a forest of that many on bootstrap samples; otherwise one tree on all
/// rows.
void fit_trees(const RowMatrix& inputs, const Eigen::MatrixXd& targets, std::span<const Tuning> tunings,
               std::uint64_t seed, const RegressorKind::Receiver& receive) {
  const DistinctRows distinct(inputs);
  Grower grower(distinct);
  for (std::size_t index = 0; index < tunings.size(); ++index) {
    const Tuning& tuning = tunings[index];
    const auto depth = static_cast<int>(tuning.at("depth"));
    for (Eigen::Index target = 0; target < targets.cols(); ++target) {
      const std::span values = as_span(targets.col(target));
      std::vector<Tree> trees;
      if (!tuning.contains("trees"))
        trees.push_back(grower.grow(distinct.counts, distinct.sums(values), depth));
      std::mt19937_64 random(seed);
      while (tuning.contains("trees") && static_cast<double>(trees.size()) < tuning.at("trees")) {
        std::vector<double> counts(distinct.counts.size());
        std::vector<double> sums(counts.size());
        for (std::size_t draw = 0; draw < values.size(); ++draw) {
          const std::size_t row = random() % values.size();
          ++counts[distinct.of_row[row]];
          sums[distinct.of_row[row]] += values[row];
        }
        trees.push_back(grower.grow(std::move(counts), std::move(sums), depth));
      }
      receive(index, target, std::make_unique<Trees>(std::move(trees)));
    }
  }
}

std::unique_ptr<Regressor> load(const Node& table, std::size_t width) {
  std::vector<Tree> trees;
  for (const Node& stored : table.at("trees").items()) {
    const std::vector<double> values = stored.at("value").numbers();
    const std::vector<double> inputs = stored.at("input").numbers(values.size());
    const std::vector<double> rights = stored.at("right").numbers(values.size());
    if (values.empty()) stored.refuse("is an empty tree", "Fit the model again");
    Tree& tree = trees.emplace_back();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool is_valid_link =
          rights[i] == 0 ||
          Range{static_cast<double>(i + 2), static_cast<double>(values.size() - 1)}.contains(rights[i]);
      if (!is_valid_link || !Range{0, static_cast<double>(width - 1)}.contains(inputs[i]))
        stored.refuse("is not a tree", "Fit the model again");
      tree.push_back(
          {values[i], static_cast<std::uint32_t>(inputs[i]), static_cast<std::uint32_t>(rights[i])});
    }
  }
  return std::make_unique<Trees>(std::move(trees));
}

}  // namespace

RegressorKind tree_kind() {
  return {"tree", {{"depth", {2, 3, 4}, {0, 64}}}, false, 100'000, fit_trees, load};
}

RegressorKind forest_kind() {
  return {"forest", {{"trees", {200}, {1, 500}}, {"depth", {32}, {0, 64}}}, false, 1500, fit_trees, load};
}

}  // namespace beadwise
