#pragma once

#include "envelope/check/field_check.hpp"
#include "mechanics/buckling.hpp"
#include "part/mapping/printed_part.hpp"

namespace beadwise {

/// The factor on the load at which a part buckles or its first bead reaches its mean strength, with the 90%
/// interval of a new coupon's modulus or strength.
struct BreakingFactor {
  double mean = HUGE_VAL, low = HUGE_VAL, high = HUGE_VAL;
  bool buckles = false;
  std::size_t load_case = 0;
};

/// `mean` is the check against the mean strengths.
BreakingFactor breaking_factor(const PrintedPart& part, const FieldCheck& mean, const Buckling& buckling);

}  // namespace beadwise
