#pragma once

#include <span>
#include <vector>

#include "part/mapping/path_mapping.hpp"

namespace beadwise {

/// The share of an element that is plastic, from 0 to 1.
struct ElementFill {
  double mean = 0;  ///< Over its volume.
  /// The lowest fill among the layers that cut it in at least a third of its largest section.
  double emptiest_layer = 1;
};

/// The fill of each element, smoothed within each layer with a standard deviation of one bead width.
///
/// The coupons' strengths already include the voids that are finer than that, and without them the results
/// converge as the mesh is refined. The coupons also include the notches where a raster turns, so a fill
/// above 85% is raised to its average over four bead widths, if that is higher. A slice that is larger than
/// the smoothing kernel keeps its unsmoothed fill.
std::vector<ElementFill> averaged_fill(std::span<const ElementContent> contents, double bead_width);

}  // namespace beadwise
