#include <fmt/core.h>

#include <algorithm>

#include "cases/commands.hpp"
#include "cases/session.hpp"
#include "cases/summaries.hpp"
#include "core/csv_text.hpp"
#include "learn/regressors/rows.hpp"
#include "solver/tensile_analysis.hpp"
#include "viz/plot.hpp"

namespace beadwise {
namespace {

std::string method_text(const TensileResult& result) {
  if (!is_known(result.modulus)) return "";
  return std::string(result.apparent ? "apparent (crosshead), " : "") +
         (result.method == ModulusMethod::iso ? "ISO 527 window" : "steepest part");
}

/// The user's section and grip distance take the place of the file's.
void apply_geometry(const Arguments& arguments, TensileRecord& record) {
  if (arguments.has("width") || arguments.has("thickness")) {
    if (arguments.has("area"))
      arguments["area"].refuse("is given with a width or thickness", "Keep one or the other");
    for (const char* side : {"width", "thickness"}) arguments.require(side, "a section needs both its sides");
  }
  const double area = arguments.has("area") ? arguments.quantity("area")
                                            : arguments.quantity("width") * arguments.quantity("thickness");
  if (is_known(area)) record.area = area;
  if (is_known(area) && !record.force.empty()) record.stress.clear();
  record.gauge_length = arguments.quantity("gauge_length");
  if (arguments.has("grip_distance")) record.grip_distance = arguments.quantity("grip_distance");
}

Plot curve_plot(const TensileResult& result, const std::string& title) {
  Plot plot{title, method_text(result), "strain [%]", "stress [MPa]", {{"measured"}}};
  for (const std::size_t i : even_sample(result.stress.size(), 2000))
    plot.series[0].points.push_back({100 * result.strain[i], result.stress[i] / kMegapascal});
  if (!is_known(result.modulus)) return plot;
  plot.series.push_back(
      {"modulus " + format_quantity(result.modulus, Dimension::stress),
       Series::Style::dashed,
       {{100 * result.toe, 0},
        {100 * (result.toe + result.strength / result.modulus), result.strength / kMegapascal}}});
  return plot;
}

Node specimen_node(const std::string& file, std::size_t number, const TensileRecord& record,
                   const TensileResult& result) {
  return Node::table({{"file", file},
                      {"specimen", number},
                      {"max_force_N", result.max_force},
                      {"strength_MPa", result.strength / kMegapascal},
                      {"modulus_MPa", result.modulus / kMegapascal},
                      {"modulus_method", is_known(result.modulus) ? Node(method_text(result)) : Node()},
                      {"strain_at_break", result.strain_at_break},
                      {"area_mm2", customary(record.area, Dimension::area)},
                      {"machine_max_force_N", record.machine_force},
                      {"machine_strength_MPa", record.machine_strength / kMegapascal},
                      {"machine_modulus_MPa", record.machine_modulus / kMegapascal}});
}

std::string table_of(const Node& specimens) {
  CsvText csv;
  for (const Node& entry : specimens.items()[0].entries()) csv.text(entry.key());
  for (const Node& specimen : specimens.items()) {
    csv.end_row();
    for (const Node& entry : specimen.entries()) {
      if (entry.kind() == Node::Kind::text) {
        csv.text(entry.text());
      } else {
        csv.number(entry.kind() == Node::Kind::number ? entry.number() : kMissing);
      }
    }
  }
  return csv.end_row().str();
}

Report run(const Arguments& arguments, Session& session) {
  const std::vector<std::string> units = arguments.has("column_units")
                                             ? split(arguments["column_units"].text(), ',')
                                             : std::vector<std::string>();
  const auto beside = [](double ours, double machine, double unit) {
    return (is_known(ours) ? format_number(ours / unit) : "-") +
           (is_known(machine) ? " (" + format_number(machine / unit) + ")" : "");
  };
  std::vector<std::vector<std::string>> rows{
      {"specimen", "force [N]", "strength [MPa]", "modulus [MPa]", "break [%]", "method"}};
  std::string remarks;
  Report report{"", Node::list()};
  for (const std::filesystem::path& path : arguments.paths("files")) {
    std::size_t number = 0;
    std::vector<TensileRecord> pulls;
    for (TensileRecord& record : read_tensile_export(path, units))
      std::ranges::move(separate_pulls(std::move(record)), std::back_inserter(pulls));
    for (TensileRecord& record : pulls) {
      apply_geometry(arguments, record);
      TensileResult result = analyse_tensile(record, arguments.pick("modulus", kModulusMethods).value);
      const std::string name = fmt::format("{} #{}", path.filename().string(), ++number);
      rows.push_back({name, beside(result.max_force, record.machine_force, 1),
                      beside(result.strength, record.machine_strength, kMegapascal),
                      beside(result.modulus, record.machine_modulus, kMegapascal),
                      beside(result.strain_at_break, kMissing, 0.01), method_text(result)});
      for (const Finding& finding : record.findings)
        result.notes.push_back(finding.where.line > 0
                                   ? fmt::format("line {}: {}", finding.where.line, finding.message)
                                   : finding.message);
      if (!result.notes.empty()) remarks += paragraph(name + ": " + join(result.notes, "; ") + ".");
      Node node = specimen_node(path.string(), number, record, result);
      node.set("notes", join(result.notes, "; "));
      report.json.push(node);
      if (!arguments.has("output") || result.strain.empty() || result.stress.empty()) continue;
      session.files.write(arguments.path("output") / fmt::format("{}_{}.svg", path.stem().string(), number),
                          to_svg(curve_plot(result, name)));
    }
  }
  if (rows.size() == 1) arguments["files"].refuse("is empty", "Name a file");
  if (arguments.has("output"))
    session.files.write(arguments.path("output") / "tensile.csv", table_of(report.json));
  report.text = "The machine's own values are in brackets.\n" + align_columns(rows) + remarks;
  return report;
}

}  // namespace

Command tensile_command() {
  constexpr Range kSide{1e-6, 2};
  return {
      "tensile",
      "Find strength and modulus from the exports of a tensile machine",
      "It reads text exports of Instron, Zwick, MTS and Shimadzu machines and plain tables, with any number "
      "of specimens.\n"
      "A value that the file cannot tell is left empty: a section area is never guessed.\n\n"
      "Example:\n  beadwise tensile specimen.csv --width 13mm --thickness 3mm -o results",
      {{"files", Parameter::Kind::inputs, "exports of the machine", Parameter::Use::operand},
       {"output", Parameter::Kind::output, "folder for tensile.csv and a plot of each fit"},
       Parameter::choice("modulus", names_in(kModulusMethods),
                         "ISO 527's window of strain, or the steepest part"),
       Parameter::quantity("width", Dimension::length, kSide, "of the section, in place of the file's"),
       Parameter::quantity("thickness", Dimension::length, kSide, "of the section"),
       Parameter::quantity("area", Dimension::area, {1e-10, 1}, "of the section, such as 39mm2"),
       Parameter::quantity("grip_distance", Dimension::length, kSide, "to turn crosshead travel into strain"),
       Parameter::quantity("gauge_length", Dimension::length, kSide,
                           "of an extensometer that records a length"),
       {"column_units", Parameter::Kind::text,
        "of a file without a header, in order, such as N,mm; - passes a column over"}},
      "tensile",
      run};
}

}  // namespace beadwise
