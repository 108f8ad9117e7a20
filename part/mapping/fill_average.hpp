#pragma once

#include <span>
#include <vector>

#include "part/mapping/path_mapping.hpp"

namespace beadwise {

struct ElementFill {
  double mean = 0;
  double emptiest_layer = 1;  ///< Of those that cut the element at a third or more of its widest.
};

/// Within each layer the fill is averaged with a standard deviation of one bead's width. The coupons'
/// strengths already hold the voids that are finer than that, so results converge as the mesh is refined.
/// They also hold the notches where a raster turns, so a shortfall of under 15% counts only as far as it
/// shows over four widths. A cut that is larger than such an average keeps its own fill.
std::vector<ElementFill> averaged_fill(std::span<const ElementContent> contents, double bead_width);

}  // namespace beadwise
