#include <fmt/core.h>

#include <algorithm>

#include "cases/commands.hpp"
#include "cases/session.hpp"
#include "cases/summaries.hpp"
#include "core/csv_text.hpp"
#include "core/statistics.hpp"
#include "envelope/basis_value.hpp"
#include "ingest/sample_table.hpp"

namespace beadwise {
namespace {

void report_group(const std::string& group, const std::vector<double>& strengths, Report& report,
                  CsvText& csv) {
  const double deviation = standard_deviation(strengths);
  report.text += fmt::format("{}{}, mean {}", group.empty() ? "" : one_line(group) + ": ",
                             count_of(strengths.size(), "specimen"),
                             format_quantity(mean(strengths), Dimension::stress));
  Node json = Node::table({{"group", group},
                           {"specimens", strengths.size()},
                           {"mean_MPa", mean(strengths) / kMegapascal},
                           {"sd_MPa", deviation / kMegapascal}});
  if (strengths.size() < kLeastSpecimens || std::ranges::min(strengths) == std::ranges::max(strengths)) {
    report.text += "\n" + paragraph("No allowable: it needs three or more specimens that are not all equal.");
    csv.text(group)
        .number(static_cast<double>(strengths.size()))
        .text("")
        .text("")
        .text("")
        .text("")
        .text("")
        .end_row();
    report.json.find("groups")->push(json);
    return;
  }
  const std::array chosen{safe_distribution(strengths, Basis::b), safe_distribution(strengths, Basis::a)};
  std::vector<std::vector<std::string>> rows{{"MPa", "B-basis", "A-basis", "fit (p)"}};
  for (const auto& [name, distribution] : kDistributions) {
    const std::array values{basis_value(strengths, Basis::b, distribution) / kMegapascal,
                            basis_value(strengths, Basis::a, distribution) / kMegapascal};
    const double p = goodness_of_fit(strengths, distribution);
    std::vector<std::string> use;
    for (std::size_t k = 0; k < 2; ++k) {
      if (chosen.at(k) != distribution) continue;
      use.emplace_back(k == 0 ? "B" : "A");
      json.set(use.back() + "_MPa", values.at(k));
    }
    rows.push_back({std::string(name), format_number(round_down(values[0], 4)),
                    format_number(round_down(values[1], 4)), is_known(p) ? fmt::format("{:.3f}", p) : "",
                    use.empty() ? "" : "use for " + join(use, " and ")});
    json.set(name, Node::table({{"B_MPa", values[0]}, {"A_MPa", values[1]}, {"p", p}}));
    csv.text(group)
        .number(static_cast<double>(strengths.size()))
        .text(name)
        .number(values[0])
        .number(values[1])
        .number(p);
    csv.text(join(use, " ")).end_row();
  }
  report.text +=
      ", standard deviation " + format_quantity(deviation, Dimension::stress, 3) + "\n" + align_columns(rows);
  report.json.find("groups")->push(json);
}

Report run(const Arguments& arguments, Session& session) {
  const Samples samples = read_samples(arguments.path("strengths"), table_options(arguments));
  Report report{"", Node::table({{"groups", Node::list()}, {"findings", findings_node(samples.findings)}})};
  CsvText csv;
  csv.row(std::array{"group", "specimens", "distribution", "B_MPa", "A_MPa", "fit_p", "use_for"});
  for (const auto& [group, strengths] : samples.groups) report_group(group, strengths, report, csv);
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
  return {
      "allowable",
      "Find A- and B-basis design allowables from replicate strengths",
      "With 95% confidence, 90% (B) or 99% (A) of specimens are stronger. The table has a strength column, "
      "in MPa\n"
      "unless its header says otherwise, and may have a group column.\n\n"
      "Example:\n  beadwise allowable strengths.csv --column group=Spool",
      std::vector<Parameter>{{"strengths", Parameter::Kind::input, "table with a row for each specimen",
                              Parameter::Use::operand},
                             {"output", Parameter::Kind::output, "table to write (.csv)"}} +
          table_parameters(),
      "allowables.csv",
      run};
}

}  // namespace beadwise
