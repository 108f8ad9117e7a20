#include "learn/model/tested_strength.hpp"

#include <algorithm>

namespace beadwise {

Node to_node(const TestedStrength& tested) {
  return Node::table({{"strength", describe(tested.strength).name},
                      {"converted", tested.is_converted},
                      {"material", tested.material},
                      {"features", Node::list(tested.features)},
                      {"tension_Pa", Node::list(tested.tension)},
                      {"statistics", to_node(tested.statistics)}});
}

TestedStrength tested_strength_from(const Node& table, std::size_t feature_count) {
  const Node& name = table.at("strength");
  const std::vector<double> tension = table.at("tension_Pa").numbers(2);
  if (std::ranges::min(tension) <= 0) table.at("tension_Pa").refuse("is not positive", "Fit the model again");
  return {choose(all_properties().first(kStrengths.size()), name.text(), "strength", name.where()).property,
          table.at("converted").flag(),
          table.at("material").text(),
          table.at("features").numbers(feature_count),
          {tension[0], tension[1]},
          statistics_from(table.at("statistics"))};
}

}  // namespace beadwise
