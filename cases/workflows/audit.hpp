#pragma once

#include "learn/model_fit.hpp"
#include "learn/screening/audit.hpp"

namespace beadwise {

struct Audit {
  std::vector<Finding> findings;  ///< Those of the fit, and the settings that scatter widely.
  std::vector<Contrast> contrasts;
};

/// What is wrong or weak in the coupons of a fit, and what each factor does to their strength.
Audit audit_coupons(const CouponFit& fit);

}  // namespace beadwise
