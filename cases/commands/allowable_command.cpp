#include <fmt/core.h>

#include <algorithm>

#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/workflows/allowable.hpp"
#include "ingest/tables/sample_table.hpp"
#include "io/tables/csv_text.hpp"

namespace beadwise {
namespace {

void report_group(const std::string& group, const Allowables& allowables, Report& report, CsvText& csv) {
  report.text += fmt::format("{}{}, mean {}", group.empty() ? "" : one_line(group) + ": ",
                             count_of(allowables.specimens, "specimen"),
                             format_quantity(allowables.mean, Dimension::stress));
  Node json = Node::table({{"group", group},
                           {"specimens", allowables.specimens},
                           {"mean_MPa", allowables.mean / kMegapascal},
                           {"sd_MPa", allowables.standard_deviation / kMegapascal}});
  const auto start_row = [&]() -> CsvText& {
    return csv.text(group).number(static_cast<double>(allowables.specimens));
  };
  std::vector<std::vector<std::string>> rows{{"MPa", "B-basis", "A-basis", "fit (p)"}};
  for (const BasisValues& values : allowables.values) {
    const double b = values.b / kMegapascal;
    const double a = values.a / kMegapascal;
    const double p = values.goodness_of_fit;
    std::vector<std::string> use;
    if (values.use_for_b) json.set(use.emplace_back("B") + "_MPa", b);
    if (values.use_for_a) json.set(use.emplace_back("A") + "_MPa", a);
    rows.push_back({std::string(values.distribution.name), format_number(round_down(b, 4)),
                    format_number(round_down(a, 4)), is_known(p) ? fmt::format("{:.3f}", p) : "",
                    use.empty() ? "" : "use for " + join(use, " and ")});
    json.set(values.distribution.name, Node::table({{"B_MPa", b}, {"A_MPa", a}, {"p", p}}));
    start_row().text(values.distribution.name).number(b).number(a).number(p).text(join(use, " ")).end_row();
  }
  if (allowables.values.empty()) {
    report.text += "\n" + paragraph("No allowable: it needs three or more specimens that are not all equal.");
    start_row().row(std::array{"", "", "", "", ""});
  } else {
    report.text += ", standard deviation " +
                   format_quantity(allowables.standard_deviation, Dimension::stress, 3) + "\n" +
                   align_columns(rows);
  }
  report.json.find("groups")->push(json);
}

Report run(const Arguments& arguments, Session& session) {
  const Samples samples = read_samples(arguments.path("strengths"), table_options(arguments));
  Report report{"", Node::table({{"groups", Node::list()}, {"findings", findings_node(samples.findings)}})};
  CsvText csv;
  csv.row(std::array{"group", "specimens", "distribution", "B_MPa", "A_MPa", "fit_p", "use_for"});
  for (const auto& [group, strengths] : samples.groups)
    report_group(group, allowables_of(strengths), report, csv);
  report.text +=
      findings_text(samples.findings) +
      paragraph(
          "Use the lowest value whose distribution fits (p over 0.05). These are for one batch: they do not "
          "cover differences between spools or printers.");
  if (arguments.has("output")) session.files.write(arguments.path("output"), csv.str());
  return report;
}

}  // namespace

Command allowable_command() {
  return {"allowable",
          "Find A- and B-basis design allowables from replicate strengths",
          "With 95% confidence, 90% (B) or 99% (A) of specimens are stronger than the allowable.\n"
          "The table has a strength column, in MPa unless its header says otherwise, and may have a\n"
          "group column.\n\n"
          "Example:\n"
          "  beadwise allowable strengths.csv --column group=Spool",
          std::vector<Parameter>{{"strengths", Parameter::Kind::input, "table with a row for each specimen",
                                  Parameter::Use::operand},
                                 {"output", Parameter::Kind::output, "table to write (.csv)"}} +
              table_parameters(),
          "allowables.csv",
          run};
}

}  // namespace beadwise
