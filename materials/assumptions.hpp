#pragma once

#include "materials/card.hpp"

namespace beadwise {

/// Upright over in-plane tensile strength, where it was not measured. This is the 10th percentile of 30
/// spools tested by J. Carter.
inline constexpr double kAssumedUprightRatio = 0.18;

/// Completes a card: fills in each strength that it lacks and, if it has E1, each elastic constant, and marks
/// those values assumed. The safe recipe, which docs/theory.md justifies, is:
///   compressive strength = tensile strength
///   Zt = 0.18 min(Xt, Yt)
///   shear strength = half the lowest normal strength of its plane
/// Interaction terms stay unset, and each criterion takes their worst case.
///
/// Refuses a card without Xt and Yt, and a measured value that is impossible, such as a strength given in MPa
/// instead of Pa.
Card with_assumptions(Card card);

/// Updates a complete card that the user may have edited. Each assumed strength that exceeds what the recipe
/// gives from the card's other strengths is lowered to that, unless it is listed in `fixed`, and a note says
/// so. No value is ever raised.
Card with_dependent_assumptions_lowered(Card card, std::span<const Property> fixed = {});

/// E1, or else a rough estimate from Xt. It is for checks of units, and must not be used as a stiffness.
double typical_modulus(const Card& card);

/// The names of the strengths that are marked assumed, such as "Zt".
std::vector<std::string> assumed_strengths(const Card& card);

}  // namespace beadwise
