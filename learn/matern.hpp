#pragma once

#include <cmath>

namespace beadwise {

/// The Matérn 3/2 correlation at a squared distance d, measured in length scales.
struct Matern {
  double value;
  double
      slope;  ///< The derivative by the logarithm of one length scale is this times that axis's share of d.

  explicit Matern(double squared_distance) {
    const double r = std::sqrt(3 * squared_distance);
    const double decay = std::exp(-r);
    value = (1 + r) * decay;
    slope = 3 * decay;
  }
};

}  // namespace beadwise
