#pragma once

#include <cstddef>
#include <vector>

#include "learn/model/residual_process.hpp"

namespace beadwise {

/// The residuals of the coupons of one print.
struct PrintResiduals {
  std::size_t count = 0;
  std::size_t freedom = 0;  ///< Of `squares`. A mean without its deviation adds none.
  double mean = 0;
  double squares = 0;  ///< Their sum of squares around the mean.
};

struct SettingResiduals {
  Site site;
  std::vector<PrintResiduals> prints;
};

/// The process whose parameters are the most probable under weak priors around `expected_size`.
///
/// Coupons and prints are summed out exactly, so the cost is cubic in the number of settings only. Beyond
/// 400 settings, or `kMostAnchors` with labels, neighbours are pooled, and the cost grows linearly.
ResidualProcess fit_residuals(std::vector<SettingResiduals> settings, double expected_size);

/// The process before any coupon, for sites like this one.
ResidualProcess prior_process(const Site& site, double expected_size);

}  // namespace beadwise
