#pragma once

#include "learn/model_fit.hpp"
#include "viz/page.hpp"

namespace beadwise {

/// The report's sections on a model: its data, its constants and, with its coupons, its held-out accuracy and
/// Shapley values.
void add_model_sections(const Model& model, const CouponTable* coupons, Page& page);

}  // namespace beadwise
