#include "part/toolpath/layer_strength.hpp"

#include <map>

namespace beadwise {

std::vector<LayerStrength> layer_strengths(const Toolpath& path, std::span<const BeadMaterial> materials) {
  struct Layer {
    std::map<std::uint32_t, double> filament_by_class;
    double top = 0;
  };
  std::map<std::uint32_t, Layer> layers;
  for (std::size_t i = 0; i < path.beads.size(); ++i) {
    const Extrusion& bead = path.beads[i];
    if (!path.summary.is_part(bead.role)) continue;
    Layer& layer = layers[bead.layer];
    layer.filament_by_class[path.class_of[i]] += bead.filament;
    layer.top = bead.top;
  }
  std::vector<LayerStrength> strengths;
  for (const auto& [number, layer] : layers) {
    const std::uint32_t commonest =
        std::ranges::max_element(layer.filament_by_class, {}, [](const auto& entry) {
          return entry.second;
        })->first;
    const BeadMaterial& material = materials[commonest];
    const auto strength = [&](Property property) {
      return material.allowable ? material.allowable->card()[property] : 0.0;
    };
    strengths.push_back({number, layer.top, path.delivered.empty() ? kMissing : path.delivered[number],
                         commonest, strength(Property::Xt), strength(Property::Yt), strength(Property::Zt),
                         material.extrapolated});
  }
  return strengths;
}

std::size_t weakest_layer(std::span<const LayerStrength> layers) {
  const auto in_layer = [](const LayerStrength& layer) { return std::min(layer.xt, layer.yt); };
  return static_cast<std::size_t>(std::ranges::min_element(layers, {}, in_layer) - layers.begin());
}

}  // namespace beadwise
