#pragma once

#include "materials/card.hpp"
#include "materials/spool_library.hpp"

namespace beadwise {

/// Completes a card. Each strength that it lacks gets a distribution of its own, from the card's other
/// strengths and the library's entry for its polymer (docs/theory.md), and is marked assumed. Its value is
/// that distribution's low bound, unless the card `holds_estimates`. The elastic constants are filled in if
/// the card has E1 or a listed polymer. Interaction terms stay unset, and each criterion takes their worst
/// case.
///
/// Refuses a card without Xt, unless the library lists its polymer; a card with neither Yt nor a polymer; and
/// a measured value that is impossible, such as a strength given in MPa instead of Pa.
Card with_assumptions(Card card, const SpoolLibrary& library = spool_library());

/// The card without the assumed strengths that `with_assumptions` can give again.
Card without_assumed_strengths(Card card);

double usual_yt_over_xt(const Grade& grade);
/// E1 over the modulus of a lying bar with ±45° fill.
double modulus_along_beads(const Grade& grade);

/// E1, or else a rough estimate from Xt. It is for checks of units, and must not be used as a stiffness.
double typical_modulus(const Card& card);

/// The names of the strengths that are marked assumed, such as "Zt".
std::vector<std::string> assumed_strengths(const Card& card);

}  // namespace beadwise
