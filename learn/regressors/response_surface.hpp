#pragma once

#include "learn/regressors/rows.hpp"

namespace beadwise {

/// The inputs that each term of a full quadratic multiplies: the constant, the linear terms, the products,
/// and last the squares, which an input of two levels makes redundant.
std::vector<Indices> quadratic_terms(std::size_t width);

/// A row for each term.
Rows term_columns(const Rows& inputs, const std::vector<Indices>& terms);

}  // namespace beadwise
