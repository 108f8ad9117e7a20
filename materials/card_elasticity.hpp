#pragma once

#include "materials/card.hpp"
#include "mechanics/elasticity.hpp"

namespace beadwise {

/// The orthotropic elastic constants of a card that `with_assumptions` has completed. Refuses a card without
/// E1, and a stiffness that is not positive definite, which solvers would accept silently.
Elasticity elasticity_of(const Card& card);

}  // namespace beadwise
