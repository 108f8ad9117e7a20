#pragma once

#include "learn/model.hpp"
#include "materials/card.hpp"

namespace beadwise {

/// The card of a print setting, before assumptions: Xt, Yt, E1 and E2 from the model, and whatever `measured`
/// gives in their place or beside them.
///
/// On an A or B basis the predicted strengths are lower bounds. Measured mean strengths have no scatter of
/// their own, so they are lowered in proportion to the weaker of the two predictions. Moduli stay means.
/// Refuses to predict a strength in a direction that no coupon was pulled in.
Card predicted_card(const Model& model, const Setting& setting, Basis basis, const Card& measured);

/// Adds the compressive and shear strengths of `tested`, which holds means at another setting. They are
/// lowered as far as the card's tensile strengths lie below its own, and never raised.
void carry_over(const Card& tested, Card& card);

}  // namespace beadwise
