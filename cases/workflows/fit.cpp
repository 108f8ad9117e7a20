#include "cases/workflows/fit.hpp"

#include <map>

#include "learn/statistics/validation.hpp"
#include "materials/spool_library.hpp"

namespace beadwise {
namespace {

Polymer commonest_polymer(std::span<const Coupon> coupons) {
  std::map<std::string, std::size_t> counts;
  for (const Coupon& coupon : coupons) {
    if (const Trait* family = coupon.setting.trait(kFamilyTrait)) ++counts[family->key];
  }
  std::erase_if(counts, [](const auto& entry) { return !library_polymer(entry.first); });
  for (const Coupon& coupon : coupons) {
    const Trait* material = coupon.setting.trait(kMaterialTrait);
    if (counts.empty() && material != nullptr && spool_library().grade_of(material->text).is_listed())
      return spool_library().grade_of(material->text).polymer;
  }
  if (counts.empty())
    throw MissingParameter("material", "a polymer file, or one of " + join(library_polymer_names()));
  return *library_polymer(
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first);
}

}  // namespace

CouponFit fit_coupons(CouponTable table, const FitOptions& options) {
  if (options.regressors.kinds.empty() && !options.on_physics)
    throw ParameterError("no_physics", "needs a regressor", "Choose one with " + parameter("regressors"));
  const Polymer polymer = options.polymer
                              ? *options.polymer
                              : commonest_polymer(table.coupons.empty() ? table.other_tests : table.coupons);
  CouponFit fit = screen_and_fit(std::move(table), polymer, options.printer, options.progress);
  if (options.regressors.kinds.empty()) return fit;
  StepCounter steps(options.progress, "Searching regressors", kStudiedResponses.size());
  for (const Response response : kStudiedResponses) {
    if (fit.model.predicts(response)) {
      const RegressionData data(fit.model, fit.table.coupons, response);
      fit.model.regressions[response] =
          best_of(search_regressions(fit.model, data, response, options.on_physics, options.regressors));
    }
    steps.advance();
  }
  return fit;
}

}  // namespace beadwise
