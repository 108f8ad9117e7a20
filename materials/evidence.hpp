#pragma once

#include <algorithm>
#include <string_view>

#include "materials/card.hpp"

namespace beadwise {

// The steps of `Evidence`, and the change of a card's basis.

/// The provisional allowables of a polymer that the library lists, such as "petg" or "PA6-CF20".
Card card_of_name(std::string_view polymer);

/// Whether a card of measured values gives any strength with its scatter or count.
inline bool has_scatter(const Card& measured) {
  return std::ranges::any_of(kStrengths, [&](Property strength) {
    return measured.has_statistics(strength) && measured.entry(strength).provenance == Provenance::measured;
  });
}

/// A card of means, which need not be complete, as provisional allowables on the A or B basis. A mean without
/// a scatter counts as one specimen, and a typed assumption stays as it is.
Card as_allowables(Card card, Basis basis);

/// The card, completed, on another basis. `Basis::mean` gives the best estimates of all strengths, assumed
/// ones too. Refuses a card that has no estimates, such as one of typed allowables, unless it is already on
/// that basis.
Card on_basis(Card card, Basis basis);

/// Copies into the card the values of `measured` whose provenance is `measured`, on the card's basis. A mean
/// without a scatter counts as one specimen. The card is not completed. Refuses typed B-basis values for an
/// A-basis card.
void add_measured(const Card& measured, Card& card);

/// The card without the elastic constants that were assumed from E1.
Card without_assumed_stiffness(Card card);

/// The card, completed, with the measured values in it. What was assumed is derived again from them, and a
/// predicted Zt falls as far as they fall short of Xt or Yt.
Card with_measured(Card card, const Card& measured);

/// The share of its buckling load that a part may be allowed: the low bound of E1 over its estimate. It is 1
/// where the card holds strengths as means.
double allowable_stiffness_share(const Card& card);

/// A sentence on the step that the card stands on, and on the spools behind its assumed values.
std::string describe_evidence(const Card& card);

}  // namespace beadwise
