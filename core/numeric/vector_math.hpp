#pragma once

#include <span>

namespace beadwise {

/// Replaces each x, which is zero or more, by exp(-x). It stops falling at x = 80, so that no product
/// underflows.
void decay_in_place(std::span<double> values);

/// Adds weight (value - others[i])^2 to each sums[i].
void add_squares(double value, std::span<const double> others, double weight, std::span<double> sums);

double dot(std::span<const double> a, std::span<const double> b);

}  // namespace beadwise
