#pragma once

#include <span>

/// The inner loops of the kernel methods. They use AVX2 where the processor has it, whereas Eigen's
/// instructions are fixed when the library is compiled.
namespace beadwise {

/// Replaces each x, which must be zero or more, by exp(-min(x, 80)). The cap keeps products of the results
/// from becoming subnormal numbers, which are slow.
void decay_in_place(std::span<double> values);

/// Adds weight (value - others[i])^2 to each sums[i].
void add_squares(double value, std::span<const double> others, double weight, std::span<double> sums);

}  // namespace beadwise
