#pragma once

#include <span>

namespace beadwise {

/// Replaces each squared distance d, measured in length scales, by the Matérn 3/2 correlation there.
/// `slopes`, unless empty, receives -2 times the correlation's derivative by d: the derivative by the
/// logarithm of one length scale is that times the scale's share of d.
void matern_in_place(std::span<double> values, std::span<double> slopes = {});

}  // namespace beadwise
