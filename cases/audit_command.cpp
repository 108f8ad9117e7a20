#include <fmt/core.h>

#include <map>

#include "cases/commands.hpp"
#include "cases/process_inputs.hpp"
#include "cases/summaries.hpp"
#include "core/records.hpp"
#include "core/statistics.hpp"
#include "envelope/basis_value.hpp"
#include "learn/audit.hpp"

namespace beadwise {
namespace {

Node contrasts_node(const CouponFit& fit) {
  Node list = Node::list();
  for (const Contrast& contrast : strength_contrasts(fit.table, fit.model)) {
    list.push(Node::table({{"factor", contrast.factor},
                           {"from", contrast.from},
                           {"to", contrast.to},
                           {"among", contrast.among},
                           {"pairs", contrast.ratios.size()},
                           {"lowest", std::ranges::min(contrast.ratios)},
                           {"tenth", quantile(contrast.ratios, 0.1)},
                           {"median", median(contrast.ratios)},
                           {"highest", std::ranges::max(contrast.ratios)}}));
  }
  return list;
}

/// Settings whose specimens scatter so widely that a normal distribution leaves them no allowable.
void report_wide_scatter(CouponTable& table) {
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
    table.findings.push_back(
        {{table.source, table.coupons[group[0][0]].line},
         fmt::format(
             "the {} strengths of this setting scatter so widely that their normal B-basis value is negative",
             strengths.size())});
  }
}

Report run(const Arguments& arguments, Session& session) {
  CouponFit fit = fit_coupons(arguments, session);
  report_wide_scatter(fit.table);
  const Node contrasts = contrasts_node(fit);
  const Node findings = findings_node(fit.table.findings);
  if (arguments.has("output")) {
    session.files.write(arguments.path("output") / "findings.csv", records_csv(findings));
    session.files.write(arguments.path("output") / "contrasts.csv", records_csv(contrasts));
  }
  std::string text =
      fmt::format("Audited {} in {}: {}\n{}", count_of(fit.table.rows, "row"), one_line(fit.table.source),
                  count_of(fit.table.findings.size(), "finding"), findings_text(fit.table.findings));
  if (!contrasts.items().empty())
    text += "\nThe ratio of strengths, between settings that differ in one factor:\n" +
            records_text(contrasts, 40);
  return {text, Node::table({{"findings", findings}, {"contrasts", contrasts}})};
}

}  // namespace

Command audit_command() {
  return {"audit",
          "List what is wrong or weak in a table of coupons",
          "It finds impossible values, outliers, duplicates, confounded factors, gaps in a factorial, and "
          "loads that disagree\n"
          "with stress and section, as `fit` does. It adds settings that scatter widely, and what each "
          "factor does to strength.\n\n"
          "Example:\n  beadwise audit coupons.csv --material abs",
          coupon_parameters() + std::vector<Parameter>{result_folder_parameter(
                                    "folder for findings.csv and contrasts.csv", Parameter::Use::optional)},
          "audit",
          run};
}

}  // namespace beadwise
