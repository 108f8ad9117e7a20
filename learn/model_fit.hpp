#pragma once

#include "core/progress.hpp"
#include "learn/model/model.hpp"
#include "materials/coupon_table.hpp"

namespace beadwise {

/// A model, and the coupons that it rests on.
struct CouponFit {
  Model model;
  /// The table after screening: without the rows and values that were set aside, and with a finding for each.
  CouponTable table;
};

/// Screens the coupons, calibrates the physics to them, and fits a Gaussian process to what the physics
/// misses (docs/theory.md). `polymer` and `printer` give the priors of the calibration.
///
/// Throws `InputError` for impossible values, for a table without any force, strength or modulus, and for a
/// table most of which cannot have been printed with this polymer and printer.
CouponFit screen_and_fit(CouponTable table, const Polymer& polymer, const Printer& printer,
                         const Progress& progress = {});

/// As `screen_and_fit`, but returns only the model. `Model::record` lists what was set aside.
inline Model fit_model(const CouponTable& table, const Polymer& polymer, const Printer& printer) {
  return screen_and_fit(table, polymer, printer).model;
}

}  // namespace beadwise
