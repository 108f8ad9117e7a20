#pragma once

#include <memory>
#include <vector>

#include "envelope/criteria.hpp"
#include "envelope/predicted_card.hpp"
#include "materials/card_elasticity.hpp"
#include "part/toolpath/toolpath.hpp"

namespace beadwise {

/// The solid material of one class of beads.
struct BeadMaterial {
  std::unique_ptr<Criterion> allowable, mean;  ///< Empty if the model gives these beads no strength.
  Elasticity elasticity{};
  /// The 90% interval of a new coupon over its mean, along the beads and across them.
  std::array<Range, 2> interval;
  Range modulus_interval{1, 1};  ///< The same for the modulus along the beads.
  bool extrapolated = false;
};

/// One for each class of the path. Measured strengths belong to its main class, and are lowered for others as
/// far as their predictions lie below its own. Refuses a path whose main class has no strength.
std::vector<BeadMaterial> bead_materials(const Toolpath& path, const CardSource& source, Basis basis,
                                         const CriterionKind& kind);

/// The bond between layers after this layer time, over that after `coupon_time`. Never above 1.
double layer_bond(const Model& model, const Setting& setting, double layer_time, double coupon_time);

}  // namespace beadwise
