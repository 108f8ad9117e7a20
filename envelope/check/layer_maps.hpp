#pragma once

#include "materials/card.hpp"
#include "mechanics/laminate.hpp"

namespace beadwise {

/// For each raster angle, the map from global stress to that in the layer's own axes. Without stiffness in
/// the card, every layer carries the whole stress.
std::vector<Matrix6d> layer_maps(const Card& card, const Vector3& build, std::span<const double> angles);

}  // namespace beadwise
