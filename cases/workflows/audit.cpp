#include "cases/workflows/audit.hpp"

#include <fmt/core.h>

#include "core/numeric/statistics.hpp"
#include "envelope/allowables/basis_value.hpp"

namespace beadwise {
namespace {

/// Reports the settings whose specimens scatter so widely that a normal distribution leaves them no
/// allowable.
void report_wide_scatter(const CouponTable& table, std::vector<Finding>& findings) {
  for (const SettingGroup& group : group_coupons(table.coupons)) {
    std::vector<double> strengths;
    for (const PrintGroup& print : group) {
      for (const std::size_t i : print) {
        if (is_known(table.coupons[i].strength)) strengths.push_back(table.coupons[i].strength);
      }
    }
    if (strengths.size() < kLeastSpecimens || !(standard_deviation(strengths) > 0) ||
        basis_value(strengths, Basis::b, Distribution::normal) > 0)
      continue;
    findings.push_back(
        {{table.source, table.coupons[group[0][0]].line},
         fmt::format(
             "the {} strengths of this setting scatter so widely that their normal B-basis value is negative",
             strengths.size())});
  }
}

}  // namespace

Audit audit_coupons(const CouponFit& fit) {
  Audit audit{fit.table.findings, strength_contrasts(fit.table, fit.model)};
  report_wide_scatter(fit.table, audit.findings);
  return audit;
}

}  // namespace beadwise
