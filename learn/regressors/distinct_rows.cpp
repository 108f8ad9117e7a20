#include "learn/regressors/distinct_rows.hpp"

#include <algorithm>
#include <numeric>

namespace beadwise {

DistinctRows::DistinctRows(const RowMatrix& original) : of_row(original.rows()) {
  const auto values_of = [&](Eigen::Index row) { return as_span(original.row(row)); };
  std::vector<Eigen::Index> order(original.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::ranges::lexicographical_compare, values_of);
  std::vector<Eigen::Index> kept;
  for (const Eigen::Index row : order) {
    if (kept.empty() || !std::ranges::equal(values_of(row), values_of(kept.back()))) {
      kept.push_back(row);
      counts.push_back(0);
    }
    of_row[row] = std::ssize(kept) - 1;
    ++counts.back();
  }
  rows = original(kept, Eigen::all);
}

std::vector<double> DistinctRows::sums(std::span<const double> values) const {
  std::vector<double> result(counts.size());
  for (std::size_t row = 0; row < of_row.size(); ++row) result[of_row[row]] += values[row];
  return result;
}

std::vector<double> DistinctRows::means(std::span<const double> values) const {
  std::vector<double> result = sums(values);
  std::ranges::transform(result, counts, result.begin(), std::divides());
  return result;
}

Node to_node(const RowMatrix& rows) {
  Node list = Node::list();
  for (const auto& row : rows.rowwise()) list.push(Node::list(row));
  return list;
}

RowMatrix rows_from(const Node& list, std::size_t width) {
  if (list.items().empty()) list.refuse("is empty", "Fit the model again");
  RowMatrix rows(list.items().size(), width);
  Eigen::Index row = 0;
  for (const Node& item : list.items()) rows.row(row++) = as_column(item.numbers(width));
  return rows;
}

}  // namespace beadwise
