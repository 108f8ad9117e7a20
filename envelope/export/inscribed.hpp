#pragma once

#include <array>

#include "envelope/criteria/strength_tensor.hpp"

namespace beadwise {

/// A Tsai-Wu surface that lies inside an envelope, for solvers that have no other criterion.
struct InscribedTsaiWu {
  double scale = 1;                   ///< The factor on every strength of the card, at most 1.
  std::array<double, 3> couplings{};  ///< f* of the planes 12, 23 and 13.
  double greatest_loss = 0;  ///< The share of the envelope's strength given up in the worst direction.
};

/// Chooses the couplings that give up least strength, and then the largest scale that keeps the surface
/// inside the envelope. The scale comes from a numerical search with a margin of 0.1%, not from a proof. With
/// `plane_stress`, only s11, s22 and s12 count, and the surface is not valid for other stresses.
InscribedTsaiWu inscribe_tsai_wu(const TensorCriterion& envelope, bool plane_stress);

}  // namespace beadwise
