#pragma once

#include "materials/card.hpp"
#include "mechanics/elasticity.hpp"

namespace beadwise {

/// The constants of a completed card. Refuses a card without them, and a stiffness that is not positive
/// definite: solvers accept one silently.
Elasticity elasticity_of(const Card& card);

}  // namespace beadwise
