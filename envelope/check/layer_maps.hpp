#pragma once

#include "materials/card.hpp"
#include "mechanics/laminate.hpp"

namespace beadwise {

/// For each raster angle, the matrix that maps a global stress to the stress in that layer's material axes.
/// `build` is the build direction. The layers share the load as a laminate if the card has a stiffness;
/// otherwise each carries the whole stress.
std::vector<Matrix6d> layer_maps(const Card& card, const Vector3& build, std::span<const double> angles);

}  // namespace beadwise
