#include <algorithm>
#include <numeric>
#include <random>

#include "learn/regressors/regressor.hpp"

namespace beadwise {
namespace {

/// A leaf has `value` as its prediction. A fork sends an input up to `value` to the next node, and others to
/// `right`.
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

  [[nodiscard]] std::vector<double> predict(const Rows& inputs) const override {
    std::vector<double> result(inputs.size());
    for (const Tree& tree : trees_) {
      for (std::size_t row = 0; row < inputs.size(); ++row) {
        std::size_t at = 0;
        while (tree[at].right != 0)
          at = inputs[row][tree[at].input] <= tree[at].value ? at + 1 : tree[at].right;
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
      : rows_(distinct.rows), sorted_(rows_.width(), Indices(rows_.size())) {
    for (std::size_t k = 0; k < sorted_.size(); ++k) {
      std::iota(sorted_[k].begin(), sorted_[k].end(), 0);
      std::ranges::stable_sort(sorted_[k], {}, [&](std::size_t row) { return rows_[row][k]; });
    }
  }

  /// `counts` and `sums` are of the samples at each distinct row.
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
    double merit;
    std::size_t input = 0, middle = 0;
  };

  void add_node(std::size_t begin, std::size_t end, int depth, Tree& tree) {
    double count = 0;
    double sum = 0;
    for (std::size_t i = begin; i < end; ++i) {
      count += counts_[orders_[0][i]];
      sum += sums_[orders_[0][i]];
    }
    const std::size_t own = tree.size();
    tree.push_back({sum / count});
    const Split split = depth > 0 ? best_split(begin, end, count, sum) : Split{};
    if (split.middle == 0) return;
    const auto value_at = [&](std::size_t i) { return rows_[orders_[split.input][i]][split.input]; };
    const double last_left = value_at(split.middle - 1);
    tree[own] = {(last_left + value_at(split.middle)) / 2, static_cast<std::uint32_t>(split.input)};
    for (Indices& order : orders_) {
      spare_.clear();
      std::size_t kept = begin;
      for (std::size_t i = begin; i < end; ++i) {
        if (rows_[order[i]][split.input] <= last_left) {
          order[kept++] = order[i];
        } else {
          spare_.push_back(order[i]);
        }
      }
      std::ranges::copy(spare_, order.begin() + static_cast<std::ptrdiff_t>(kept));
    }
    add_node(begin, split.middle, depth - 1, tree);
    tree[own].right = static_cast<std::uint32_t>(tree.size());
    add_node(split.middle, end, depth - 1, tree);
  }

  [[nodiscard]] Split best_split(std::size_t begin, std::size_t end, double count, double sum) const {
    Split best{sum * sum / count * (1 + 1e-12)};
    for (std::size_t k = 0; k < orders_.size(); ++k) {
      double left_count = 0;
      double left_sum = 0;
      for (std::size_t i = begin; i + 1 < end; ++i) {
        left_count += counts_[orders_[k][i]];
        left_sum += sums_[orders_[k][i]];
        if (rows_[orders_[k][i + 1]][k] - rows_[orders_[k][i]][k] < 1e-7) continue;
        const double merit =
            left_sum * left_sum / left_count + (sum - left_sum) * (sum - left_sum) / (count - left_count);
        if (merit > best.merit) best = {merit * (1 + 1e-12), k, i + 1};
      }
    }
    return best;
  }

  const Rows& rows_;
  std::vector<Indices> sorted_, orders_;
  Indices spare_;
  std::vector<double> counts_, sums_;
};

void fit_trees(const Rows& inputs, const Rows& targets, std::span<const Tuning> tunings, std::uint64_t seed,
               const RegressorKind::Receiver& receive) {
  const DistinctRows distinct(inputs);
  Grower grower(distinct);
  for (std::size_t index = 0; index < tunings.size(); ++index) {
    const Tuning& tuning = tunings[index];
    const auto depth = static_cast<int>(tuning.at("depth"));
    for (std::size_t target = 0; target < targets.size(); ++target) {
      std::vector<Tree> trees;
      if (!tuning.contains("trees"))
        trees.push_back(grower.grow(distinct.counts, distinct.sums(targets[target]), depth));
      std::mt19937_64 random(seed);
      while (tuning.contains("trees") && static_cast<double>(trees.size()) < tuning.at("trees")) {
        std::vector<double> counts(distinct.counts.size());
        std::vector<double> sums(counts.size());
        for (std::size_t draw = 0; draw < inputs.size(); ++draw) {
          const std::size_t row = random() % inputs.size();
          ++counts[distinct.of_row[row]];
          sums[distinct.of_row[row]] += targets[target][row];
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
      const bool leads_on =
          rights[i] == 0 ||
          Range{static_cast<double>(i + 2), static_cast<double>(values.size() - 1)}.contains(rights[i]);
      if (!leads_on || !Range{0, static_cast<double>(width - 1)}.contains(inputs[i]))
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
