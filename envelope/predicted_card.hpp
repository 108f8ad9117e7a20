#pragma once

#include "learn/model/model.hpp"
#include "materials/card.hpp"

namespace beadwise {

/// Predicts the material card of a print setting from a fitted model. The card is not complete: apply
/// `with_assumptions` for the strengths and moduli that the coupons do not give.
struct CardSource {
  const Model& model;
  /// Values that replace predictions or add to them. Only those whose provenance is `measured` are used.
  Card measured;
  /// Mean strengths measured at another setting, which supply Xc, Yc and S12 where the card lacks them. They
  /// are scaled by the lower ratio of the card's Xt and Yt to those of `tested`, and never raised.
  std::optional<Card> tested;

  /// On an A or B basis the predicted strengths are lower tolerance bounds. Measured mean strengths come
  /// without a scatter, so they are multiplied by the lowest ratio of bound to mean among the predicted
  /// strengths. Moduli stay means.
  ///
  /// Refuses an impossible setting, less infill than the most that was tested, and a direction in the layer
  /// that neither the coupons nor `measured` cover.
  [[nodiscard]] Card card(const Setting& setting, Basis basis) const;
  /// As `card`, for the beads of a toolpath, without the test for an impossible setting. `delivered` is the
  /// share of the commanded filament that was fed, or missing. Feeding more than the model expects earns no
  /// credit.
  [[nodiscard]] Card card_as_printed(const Setting& setting, Basis basis, double delivered) const;
};

/// The operation of a complete setting when only the share `delivered` of the commanded filament was fed. If
/// that share is missing, or no less than the model expects, it is the setting's usual operation.
Operation operate_delivering(const Model& model, Setting setting, double delivered);

}  // namespace beadwise
