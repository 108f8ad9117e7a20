#pragma once

#include "ingest/coupon_table.hpp"
#include "learn/model.hpp"

namespace beadwise {

/// Screens the coupons, calibrates the physics to them, and learns its residual.
/// The table is left as screened, and what was set aside is in the model's record.
Model fit_model(CouponTable& table, const Polymer& polymer, const Printer& printer);

}  // namespace beadwise
