#pragma once

#include <span>
#include <vector>

#include "envelope/path_mapping.hpp"

namespace beadwise {

/// The fill of each element, averaged with a standard deviation of about one bead's width in the layer, and a
/// third of a layer in height. The coupons' strengths already hold the voids that are finer than that, so
/// results converge as the mesh is refined. They also hold the notches where a raster turns, so a shortfall
/// of under 15% counts only as far as it shows over four widths. An element that is larger than such an
/// average keeps its own fill.
std::vector<double> averaged_fill(std::span<const ElementContent> contents, double bead_width,
                                  double layer_height);

}  // namespace beadwise
