#pragma once

#include "part/toolpath/bead_material.hpp"

namespace beadwise {

/// The strength of one layer of a print, taken as solid and made of its commonest beads.
struct LayerStrength {
  std::size_t layer;       ///< From 0.
  double top;              ///< Its height above the bed.
  double delivered;        ///< The share of the commanded filament that was fed; missing without a log.
  std::size_t bead_class;  ///< The class with most of the layer's filament.
  double xt, yt, zt;       ///< Allowables; zero if the model gives these beads no strength.
  bool extrapolated;       ///< Whether these beads are printed outside the calibrated range.
};

/// One entry for each layer that holds some of the part, in the order of printing. `materials` is from
/// `bead_materials`.
std::vector<LayerStrength> layer_strengths(const Toolpath& path, std::span<const BeadMaterial> materials);

/// The index in `layers` of the layer with the lowest Xt or Yt; the first of them in a tie.
std::size_t weakest_layer(std::span<const LayerStrength> layers);

}  // namespace beadwise
