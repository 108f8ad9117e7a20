#pragma once

#include <array>

#include "envelope/criteria/strength_tensor.hpp"

namespace beadwise {

/// A Tsai-Wu surface that lies inside an envelope, for solvers that have no other criterion.
struct InscribedTsaiWu {
  double scale = 1;                   ///< On every strength of the card.
  std::array<double, 3> couplings{};  ///< f* of the planes 12, 23 and 13.
  double greatest_loss = 0;  ///< The share of the envelope's strength given up in the worst direction.
};

/// The couplings that give up least, and the largest scale that keeps the surface inside.
/// With `plane_stress`, only s11, s22 and s12 count.
InscribedTsaiWu inscribe_tsai_wu(const TensorCriterion& envelope, bool plane_stress);

}  // namespace beadwise
