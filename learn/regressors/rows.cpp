#include "learn/regressors/rows.hpp"

#include <algorithm>
#include <numeric>

namespace beadwise {

std::vector<double> Rows::column(std::size_t index) const {
  std::vector<double> result(size());
  for (std::size_t row = 0; row < size(); ++row) result[row] = (*this)[row][index];
  return result;
}

Rows Rows::transposed() const {
  Rows result(size());
  for (std::size_t index = 0; index < width_; ++index) result.push(column(index));
  return result;
}

Rows select(const Rows& rows, std::span<const std::size_t> indices) {
  Rows result(rows.width());
  for (const std::size_t index : indices) result.push(rows[index]);
  return result;
}

DistinctRows::DistinctRows(const Rows& original) : rows(original.width()), of_row(original.size()) {
  Indices order(original.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    return std::ranges::lexicographical_compare(original[a], original[b]);
  });
  for (const std::size_t row : order) {
    if (counts.empty() || !std::ranges::equal(original[row], rows[counts.size() - 1])) {
      rows.push(original[row]);
      counts.push_back(0);
    }
    of_row[row] = counts.size() - 1;
    ++counts.back();
  }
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

Node to_node(const Rows& rows) {
  Node list = Node::list();
  for (std::size_t row = 0; row < rows.size(); ++row) list.push(Node::list(rows[row]));
  return list;
}

Rows rows_from(const Node& list, std::size_t width) {
  if (list.items().empty()) list.refuse("is empty", "Fit the model again");
  Rows rows(width);
  for (const Node& row : list.items()) rows.push(row.numbers(width));
  return rows;
}

}  // namespace beadwise
