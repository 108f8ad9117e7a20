#pragma once

#include "materials/card.hpp"

namespace beadwise {

/// Upright over in-plane strength: the 10th percentile of 30 spools tested by J. Carter.
inline constexpr double kAssumedUprightRatio = 0.18;

/// The card with every strength that it lacks, and every elastic constant if it has E1, marked assumed.
/// Refuses a card without Xt and Yt, and a measured value that is impossible, such as one in MPa and not in
/// Pa. By the safe recipe:
///   compressive strength = tensile strength
///   Zt = 0.18 min(Xt, Yt)
///   shear strength = half the lowest normal strength of its plane
/// Interactions stay unset, and each criterion takes their worst case.
Card with_assumptions(Card card);

/// For a card that was written out with its assumptions and then edited: lowers each assumed strength that is
/// above what the recipe now gives and not among the `fixed`, and adds a note. Nothing is ever raised.
Card with_assumptions_following(Card card, std::span<const Property> fixed = {});

/// E1, or else the modulus that is usual for a plastic of the card's strength.
double typical_modulus(const Card& card);

std::vector<std::string> assumed_strengths(const Card& card);

}  // namespace beadwise
