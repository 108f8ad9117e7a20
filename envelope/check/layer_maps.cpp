#include "envelope/check/layer_maps.hpp"

#include "materials/card_elasticity.hpp"

namespace beadwise {

std::vector<Matrix6d> layer_maps(const Card& card, const Vector3& build, std::span<const double> angles) {
  std::vector<Matrix6d> maps;
  if (angles.size() == 1 || !card.has(Property::E1)) {
    for (const double angle : angles) maps.push_back(stress_rotation(raster_axes(build, angle)));
    return maps;
  }
  for (const Matrix6d& layer : laminate_of(elasticity_of(card), angles).layer_stress) {
    maps.emplace_back(layer * stress_rotation(raster_axes(build, 0)));
  }
  return maps;
}

}  // namespace beadwise
