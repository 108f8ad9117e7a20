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
  /// The criteria on the allowables and on the mean strengths. Null if the model gives these beads no
  /// strength.
  std::unique_ptr<Criterion> allowable, mean;
  Elasticity elasticity{};
  /// The 90% interval of a new coupon's strength as factors on its mean: along the beads, and across them.
  std::array<Range, 2> strength_intervals;
  Range modulus_interval{1, 1};  ///< The same for the modulus along the beads.
  bool extrapolated = false;     ///< Whether the beads are printed outside the calibrated range.
};

/// The material of each bead class of a classified toolpath. Classes outside the part get no strength.
///
/// Measured strengths in `source` are taken to belong to the main class. For another class they are lowered
/// by the ratio of its predicted strength to the main class's, and never raised. Refuses a toolpath whose
/// main class has no strength.
std::vector<BeadMaterial> bead_materials(const Toolpath& path, const CardSource& source, Basis basis,
                                         const CriterionKind& kind);

/// The strength between layers at this layer time, as a share of that at the coupons' layer time,
/// `coupon_time`. It is never above 1: quicker layers get no credit.
double layer_bond(const Model& model, const Setting& setting, double layer_time, double coupon_time);

}  // namespace beadwise
