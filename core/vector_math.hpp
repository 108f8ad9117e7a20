#pragma once

#include <span>

namespace beadwise {

/// Replaces each x, which is zero or more, by exp(-x). It stops falling at x = 80, so that no product
/// underflows.
void decay_in_place(std::span<double> values);

double dot(std::span<const double> a, std::span<const double> b);

}  // namespace beadwise
