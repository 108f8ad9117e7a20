#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/numeric/matrix.hpp"
#include "core/numeric/sampling.hpp"
#include "io/node.hpp"

namespace beadwise {

/// The rows of a matrix with exact duplicates merged. Coupons come in replicates, and a kernel method costs
/// the cube of the number of rows that it is given. The matrix must have no missing values.
struct DistinctRows {
  RowMatrix rows;                    ///< In lexicographic order.
  std::vector<Eigen::Index> of_row;  ///< For each original row, its index in `rows`.
  std::vector<double> counts;        ///< For each of `rows`, the number of original rows that equal it.

  explicit DistinctRows(const RowMatrix& original);
  /// From a value for each original row, the sum or the mean for each distinct row.
  [[nodiscard]] std::vector<double> sums(std::span<const double> values) const;
  [[nodiscard]] std::vector<double> means(std::span<const double> values) const;
};

/// The matrix as a model file stores it: a list of rows, each a list of numbers.
Node to_node(const RowMatrix& rows);
/// Reads what `to_node` wrote. Refuses an empty list, and a row that does not have `width` numbers.
RowMatrix rows_from(const Node& list, std::size_t width);

}  // namespace beadwise
