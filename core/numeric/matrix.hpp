#pragma once

#include <Eigen/Core>

#include <span>
#include <type_traits>
#include <vector>

namespace beadwise {

/// A matrix whose rows are contiguous, for tables with a row for each sample and a column for each variable.
/// Code that runs down the columns takes an `Eigen::MatrixXd` instead; assignment converts between the two.
using RowMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// A view of a contiguous Eigen vector, such as a row of a `RowMatrix` or a column of an `Eigen::MatrixXd`.
/// The view is valid as long as the matrix's storage is.
template <class Vector>
auto as_span(Vector&& vector) {
  using Type = std::remove_cvref_t<Vector>;
  static_assert(Type::IsVectorAtCompileTime && Type::InnerStrideAtCompileTime == 1,
                "not a contiguous vector");
  return std::span(vector.data(), static_cast<std::size_t>(vector.size()));
}

/// A view of the values as an Eigen column vector, valid as long as their storage is.
inline Eigen::Map<const Eigen::VectorXd> as_column(std::span<const double> values) {
  return {values.data(), std::ssize(values)};
}

/// A copy of one column.
inline std::vector<double> column_values(const RowMatrix& matrix, Eigen::Index column) {
  const auto values = matrix.col(column);
  return {values.begin(), values.end()};
}

}  // namespace beadwise
