#pragma once

#include <string>
#include <vector>

#include "materials/card.hpp"

namespace beadwise {

/// The mean tensile strengths that a model predicts at one setting: along the beads, and across them.
using TensileMeans = std::array<double, 2>;

/// A strength that was tested at one setting in compression, shear or bending, which the physics does not
/// predict.
struct TestedStrength {
  Property strength;
  bool is_converted = false;     ///< It is a tensile strength from bend tests.
  std::string material;          ///< The key of the coupons' material; empty if they state none.
  std::vector<double> features;  ///< The setting, as `Model::features` gives it.
  TensileMeans tension{};        ///< What the model predicts there.
  ValueStatistics statistics;
};

Node to_node(const TestedStrength& tested);
TestedStrength tested_strength_from(const Node& table, std::size_t feature_count);

}  // namespace beadwise
