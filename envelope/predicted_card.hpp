#pragma once

#include "learn/model/model.hpp"
#include "materials/card.hpp"

namespace beadwise {

/// Makes the cards of print settings, before assumptions.
struct CardSource {
  const Model& model;
  Card measured;  ///< Its values take the place of predictions, or stand beside them.
  /// Means at another setting. Their compressive and shear strengths are lowered as far as a card's tensile
  /// strengths lie below their own, and never raised.
  std::optional<Card> tested;

  /// On an A or B basis the predicted strengths are lower bounds. Measured mean strengths have no scatter of
  /// their own, so they are lowered in proportion to the weaker of the two predictions. Moduli stay means.
  /// Refuses an impossible setting, a setting with sparse infill, and a direction that no coupon was pulled
  /// in.
  [[nodiscard]] Card card(const Setting& setting, Basis basis) const;
  /// As `card`, for beads of a toolpath. `delivered` is the share of the commanded filament that was fed, or
  /// missing; more than planned is not credited.
  [[nodiscard]] Card card_as_printed(const Setting& setting, Basis basis, double delivered) const;
};

/// The operation of a complete setting in which this share of the filament was fed, if known.
Operation operate_delivering(const Model& model, Setting setting, double delivered);

}  // namespace beadwise
