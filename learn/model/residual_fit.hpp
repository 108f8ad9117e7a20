#pragma once

#include <cstddef>
#include <vector>

#include "learn/model/residual_process.hpp"

namespace beadwise {

/// The residuals of the coupons of one print, on the link's scale.
struct PrintResiduals {
  std::size_t count = 0;
  std::size_t freedom = 0;  ///< The degrees of freedom of `squares`. A mean without a deviation has none.
  double mean = 0;
  double squares = 0;  ///< The sum of the squared deviations from `mean`.
};

/// The residuals of all prints of one setting.
struct SettingResiduals {
  Site site;
  std::vector<PrintResiduals> prints;
};

/// Fits the Gaussian process whose parameters are the most probable under weak priors. `expected_size` is the
/// prior standard deviation of the residual, on the link's scale. `settings` must not be empty, and each
/// needs a print.
///
/// Coupons and prints are marginalised exactly, so the cost is cubic in the number of settings only. Beyond
/// 400 settings, or `kMostAnchors` with categorical traits, neighbours are pooled, and the cost grows
/// linearly.
ResidualProcess fit_residuals(std::vector<SettingResiduals> settings, double expected_size);

/// The process before any coupon is tested. `site` gives only the numbers of features and labels.
ResidualProcess prior_process(const Site& site, double expected_size);

}  // namespace beadwise
