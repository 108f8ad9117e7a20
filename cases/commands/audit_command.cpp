#include <fmt/core.h>

#include <map>

#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/workflows/audit.hpp"
#include "core/numeric/statistics.hpp"
#include "io/tables/records.hpp"

namespace beadwise {
namespace {

Node contrasts_node(const std::vector<Contrast>& contrasts) {
  Node list = Node::list();
  for (const Contrast& contrast : contrasts) {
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

Report run(const Arguments& arguments, Session& session) {
  const CouponFit fit = fit_of(arguments, session);
  const Audit audit = audit_coupons(fit);
  const Node contrasts = contrasts_node(audit.contrasts);
  const Node findings = findings_node(audit.findings);
  if (arguments.has("output")) {
    session.files.write(arguments.path("output") / "findings.csv", records_csv(findings));
    session.files.write(arguments.path("output") / "contrasts.csv", records_csv(contrasts));
  }
  std::string text =
      fmt::format("Audited {} in {}: {}\n{}", count_of(fit.table.rows, "row"), one_line(fit.table.source),
                  count_of(audit.findings.size(), "finding"), findings_text(audit.findings));
  if (!contrasts.items().empty())
    text += "\nThe ratio of strengths, between settings that differ in one factor:\n" +
            records_text(contrasts, 40);
  return {text, Node::table({{"findings", findings}, {"contrasts", contrasts}})};
}

}  // namespace

Command audit_command() {
  return {"audit",
          "List what is wrong or weak in a table of coupons",
          "Like `fit`, it finds impossible values, outliers, duplicates, confounded factors, gaps in a\n"
          "factorial design, and loads that disagree with stress and section. It also lists the\n"
          "settings whose strengths scatter widely, and what each factor does to strength.\n\n"
          "Example:\n"
          "  beadwise audit coupons.csv --material abs",
          coupon_parameters() + std::vector<Parameter>{result_folder_parameter(
                                    "folder for findings.csv and contrasts.csv", Parameter::Use::optional)},
          "audit",
          run};
}

}  // namespace beadwise
