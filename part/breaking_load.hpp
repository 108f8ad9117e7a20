#pragma once

#include "envelope/check/field_check.hpp"
#include "mechanics/buckling.hpp"
#include "part/mapping/printed_part.hpp"

namespace beadwise {

/// The factor on the load at which a part buckles or its first bead reaches the best estimate of its
/// strength.
///
/// It is a prediction, not an allowable. `low` and `high` come from the 90% interval of the
/// modulus or of the governing strength, assumed or not. They do not include the error of the mesh.
struct BreakingFactor {
  double mean = HUGE_VAL, low = HUGE_VAL, high = HUGE_VAL;
  bool buckles = false;       ///< Whether buckling comes before breaking.
  std::size_t load_case = 0;  ///< The governing one, as an index into `FieldCheck::case_names`.
};

/// The lowest factor over all elements and load cases. `mean` must be the check against the mean strengths,
/// not against the allowables, and must hold every load case that `buckling` names.
BreakingFactor breaking_factor(const PrintedPart& part, const FieldCheck& mean, const Buckling& buckling);

}  // namespace beadwise
