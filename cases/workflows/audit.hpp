#pragma once

#include "learn/model_fit.hpp"
#include "learn/screening/audit.hpp"

namespace beadwise {

struct Audit {
  std::vector<Finding> findings;  ///< The fit's findings, and one for each setting that scatters widely.
  std::vector<Contrast> contrasts;
};

/// What is wrong or weak in the coupons of a fit, and what each factor does to their strength.
Audit audit_coupons(const CouponFit& fit);

}  // namespace beadwise
