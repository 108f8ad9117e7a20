#pragma once

#include "part/toolpath/bead_material.hpp"

namespace beadwise {

/// One layer of a print, by its commonest beads, as if it were solid.
struct LayerStrength {
  std::size_t layer;  ///< From 0.
  double top;         ///< Its height above the bed.
  double delivered;   ///< The share of the commanded filament that was fed; missing without a log.
  std::size_t bead_class;
  double xt, yt, zt;  ///< Allowables; zero if the model gives these beads no strength.
  bool extrapolated;
};

/// For each layer that holds some of the part, from the bed up. `materials` has an entry for each class.
std::vector<LayerStrength> layer_strengths(const Toolpath& path, std::span<const BeadMaterial> materials);

/// The place of the layer with the lowest Xt or Yt; of equals, the lowest.
std::size_t weakest_layer(std::span<const LayerStrength> layers);

}  // namespace beadwise
