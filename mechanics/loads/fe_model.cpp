#include "mechanics/loads/fe_model.hpp"

#include <algorithm>

namespace beadwise {

Vector3 FeModel::direction_of(const Freedom& freedom) const {
  const auto axes = nodal_axes.find(freedom.first);
  return (axes == nodal_axes.end() ? kGlobalAxes : axes->second)
      .at(static_cast<std::size_t>(freedom.second - 1) % 3);
}

bool FeModel::is_rotation_node(Label node) const {
  return std::ranges::any_of(constraints.rotation_nodes,
                             [&](const auto& body) { return body.second == node; });
}

bool FeModel::is_thermal(const Loads& loads) const {
  return !loads.temperatures.empty() &&
         !std::ranges::equal(loads.temperatures, initial_temperatures, [](double current, double initial) {
           return current == initial || !is_known(current);
         });
}

}  // namespace beadwise
