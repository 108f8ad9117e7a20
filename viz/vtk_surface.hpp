#pragma once

#include <string>

#include "envelope/criteria/surface.hpp"

namespace beadwise {

/// A `.vtp` file of the surface in MPa. Its points carry the failure mode and whether an assumed strength
/// governs; its field data name the axes, the unit and the basis.
std::string surface_vtp(const Surface& surface, const Card& card);

}  // namespace beadwise
