#include <fmt/core.h>

#include "cases/commands/arguments/lab_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "core/numeric/sampling.hpp"
#include "core/parallel.hpp"
#include "io/tables/csv_text.hpp"
#include "io/tables/records.hpp"
#include "lab/tensile_analysis.hpp"
#include "viz/plot.hpp"

namespace beadwise {
namespace {

std::string method_text(const TensileResult& result) {
  if (!is_known(result.modulus)) return "";
  return std::string(result.apparent ? "apparent (crosshead), " : "") +
         (result.method == ModulusMethod::iso ? "ISO 527 window" : "steepest part");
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

struct Specimen {
  std::vector<std::string> row;
  Node record;
  std::string remark, plot;
};

std::vector<Specimen> specimens_in(const std::filesystem::path& path, const Arguments& arguments) {
  const auto beside = [](double computed, double machine, double unit) {
    return (is_known(computed) ? format_number(computed / unit) : "-") +
           (is_known(machine) ? " (" + format_number(machine / unit) + ")" : "");
  };
  std::vector<Specimen> specimens;
  for (const TensileRecord& record : read_specimens(path, arguments)) {
    const TensileResult result = analyse_specimen(record, tensile_options(arguments));
    Specimen& specimen = specimens.emplace_back();
    const std::string name = fmt::format("{} #{}", path.filename().string(), specimens.size());
    specimen.row = {name,
                    beside(result.max_force, record.machine_force, 1),
                    beside(result.strength, record.machine_strength, kMegapascal),
                    beside(result.modulus, record.machine_modulus, kMegapascal),
                    beside(result.strain_at_break, kMissing, 0.01),
                    method_text(result)};
    specimen.record = specimen_node(path.string(), specimens.size(), record, result);
    specimen.record.set("notes", join(result.notes, "; "));
    if (!result.notes.empty()) specimen.remark = paragraph(name + ": " + join(result.notes, "; ") + ".");
    if (arguments.has("output") && !result.strain.empty() && !result.stress.empty())
      specimen.plot = to_svg(curve_plot(result, name));
  }
  return specimens;
}

Report run(const Arguments& arguments, Session& session) {
  const std::vector<std::filesystem::path> paths = arguments.paths("files");
  std::vector<std::vector<Specimen>> files(paths.size());
  parallel_for(paths.size(), [&](std::size_t i) { files[i] = specimens_in(paths[i], arguments); });
  std::vector<std::vector<std::string>> rows{
      {"specimen", "force [N]", "strength [MPa]", "modulus [MPa]", "break [%]", "method"}};
  std::string remarks;
  Report report{"", Node::list()};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    for (std::size_t number = 0; const Specimen& specimen : files[i]) {
      ++number;
      rows.push_back(specimen.row);
      remarks += specimen.remark;
      report.json.push(specimen.record);
      if (!specimen.plot.empty())
        session.files.write(
            arguments.path("output") / fmt::format("{}_{}.svg", paths[i].stem().string(), number),
            specimen.plot);
    }
  }
  if (rows.size() == 1) arguments["files"].refuse("is empty", "Name a file");
  if (arguments.has("output"))
    session.files.write(arguments.path("output") / "tensile.csv", records_csv(report.json));
  report.text = "The machine's own values are in brackets.\n" + align_columns(rows) + remarks;
  return report;
}

}  // namespace

Command tensile_command() {
  return {"tensile",
          "Find strength and modulus from the exports of a tensile machine",
          "It reads plain tables and the text exports of Instron, Zwick, MTS and Shimadzu machines,\n"
          "with any number of specimens. A value that the file does not determine is left empty: a\n"
          "section area is never guessed.\n\n"
          "Example:\n"
          "  beadwise tensile specimen.csv --width 13mm --thickness 3mm -o results",
          std::vector<Parameter>{
              {"files", Parameter::Kind::inputs, "exports of the tensile machine", Parameter::Use::operand},
              {"output", Parameter::Kind::output, "folder for tensile.csv and a plot of each fit"}} +
              tensile_parameters(),
          "tensile",
          run};
}

}  // namespace beadwise
