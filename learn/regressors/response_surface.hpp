#pragma once

#include "learn/regressors/distinct_rows.hpp"

namespace beadwise {

/// The inputs that each term of a full quadratic multiplies: the constant, the linear terms, the products,
/// and last the squares, which an input of two levels makes redundant.
std::vector<Indices> quadratic_terms(std::size_t width);

/// The value of each term, with a row for each row of `inputs` and a column for each term.
Eigen::MatrixXd design_matrix(const RowMatrix& inputs, const std::vector<Indices>& terms);

}  // namespace beadwise
