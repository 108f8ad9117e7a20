#include <fmt/core.h>

#include "cases/card_inputs.hpp"
#include "cases/commands.hpp"
#include "cases/envelope_files.hpp"
#include "cases/envelope_report.hpp"
#include "cases/path_inputs.hpp"
#include "cases/path_report.hpp"
#include "cases/summaries.hpp"
#include "envelope/path_index.hpp"
#include "materials/assumptions.hpp"
#include "viz/vtk_path.hpp"

namespace beadwise {
namespace {

/// The settings of the part's beads, gathered as they stream by.
class PathTally {
 public:
  void add(const Extrusion& bead) {
    if (bead.role == Role::auxiliary) return;
    // What came before the slicer's first label was a purge.
    if (bead.role != Role::unmarked && !labelled_) *this = {};
    labelled_ = bead.role != Role::unmarked;
    const std::array<double, 3> values{bead.height, bead.speed, bead.temperature};
    for (std::size_t k = 0; k < values.size(); ++k)
      ranges_[k] = {std::min(ranges_[k].low, values[k]), std::max(ranges_[k].high, values[k])};
    filament_ += bead.filament;
    side_area_ += bead.length() * bead.height;
  }

  [[nodiscard]] Report report(const GcodeSummary& summary) const {
    Report report{
        fmt::format("{:.2f} mm of filament in {}, and about {:.0f} min of printing\n",
                    summary.filament / kMillimetre, count_of(summary.layers, "layer"), summary.time / 60),
        Node::table({{"filament_mm", summary.filament / kMillimetre},
                     {"part_filament_mm", filament_ / kMillimetre},
                     {"layers", summary.layers},
                     {"time_s", summary.time},
                     {"retractions", summary.retractions},
                     {"tools", Node::list(summary.tools)},
                     {"slicer", summary.slicer},
                     {"materials", Node::list(summary.materials)}})};
    std::vector<std::vector<std::string>> rows;
    if (!summary.slicer.empty()) rows.push_back({"slicer", summary.slicer});
    if (!summary.materials.empty()) rows.push_back({"material", one_line(join(summary.materials))});
    const auto add = [&](const char* name, const char* key, Dimension dimension, Range range) {
      const auto shown = [&](double value) { return std::round(customary(value, dimension) * 1000) / 1000; };
      report.json.set(key, range.low <= range.high
                               ? Node::list(std::array{shown(range.low), shown(range.high)})
                               : Node());
      if (range.low <= range.high) rows.push_back({name, format_range(range, dimension)});
    };
    add("layer height", "layer_height_mm", Dimension::length, ranges_[0]);
    add("speed", "speed_mm_s", Dimension::speed, ranges_[1]);
    add("temperature", "temperature_C", Dimension::temperature,
        ranges_[2].low <= ranges_[2].high ? ranges_[2] : Range{summary.temperature, summary.temperature});
    for (const auto& [name, key, value] :
         {std::tuple("nozzle", "nozzle_mm", summary.nozzle),
          {"mean bead width", "bead_width_mm", filament_ * summary.filament_area() / side_area_}}) {
      report.json.set(key, value / kMillimetre);
      if (is_known(value)) rows.push_back({name, format_quantity(value, Dimension::length, 3)});
    }
    report.text += align_columns(rows) + file_findings_text(summary.findings);
    report.json.set("findings", findings_node(summary.findings));
    return report;
  }

 private:
  Box ranges_ = kEmptyBox;
  double filament_ = 0, side_area_ = 0;
  bool labelled_ = false;
};

Report summary_of(const Toolpath& path) {
  PathTally tally;
  for (const Extrusion& bead : path.beads) tally.add(bead);
  return tally.report(path.summary);
}

Report without_model(const Arguments& arguments, Session& session) {
  if (arguments.has("log")) arguments.require("model", "a log gives strengths through one");
  if (!arguments.has("output")) {
    PathTally tally;
    return tally.report(read_gcode(arguments.path("gcode"), [&](const Extrusion& bead) { tally.add(bead); }));
  }
  Toolpath path(arguments.path("gcode"));
  if (arguments.has("filament_diameter"))
    path.summary.filament_diameter = arguments.quantity("filament_diameter");

  write_toolpath(path, {}, session.files.open(arguments.path("output") / "toolpath.vtu"));
  return summary_of(path);
}

Report run(const Arguments& arguments, Session& session) {
  if (!arguments.has("model") && !session.model) return without_model(arguments, session);
  const CardSource source = card_source_of(arguments, "model", session);
  const Toolpath path = toolpath_of(arguments, source.model);
  const std::filesystem::path folder = arguments.has("output") ? arguments.path("output") : "";
  Report report = summary_of(path);
  report_forces(path, source.model, folder, session, report);
  if (!arguments.has("log")) return report;

  const auto materials = bead_materials(path, source, basis_of(arguments), criterion_kind(arguments, Card()));
  const BeadMaterial& weakest = materials[report_layers(path, materials, folder, session, report)];
  if (!weakest.allowable) {
    report.verdict = "FAILS: the model gives the weakest layer no strength, so the print has no envelope.";
    report.alarming = true;
    report.text += paragraph(report.verdict);
    report.exit_status = 1;
    if (!folder.empty()) retire_envelope(folder, session.files);
    return report;
  }
  if (folder.empty()) return report;
  const Report envelope = deliver_envelope({weakest.allowable->card()}, {}, {}, arguments, session);
  report.text += "\n" + envelope.text;
  report.json.set("card", envelope.json.at("card"));
  return report;
}

}  // namespace

Command gcode_command() {
  Parameter model = model_parameter();
  model.use = Parameter::Use::optional;
  return {
      "gcode",
      "Sum up G-code, and predict the force along its path",
      "With a model it finds the beads that exceed the melt's or the drive's limit, or leave the calibrated "
      "range. With\n"
      "the print's log too, it gives each layer's strength as printed, and the envelope of the weakest.\n\n"
      "Examples:\n  beadwise gcode part.gcode\n  beadwise gcode part.gcode --model model.json --log "
      "print.csv -o results",
      std::vector<Parameter>{
          gcode_parameter(), model,
          result_folder_parameter("folder for toolpath.vtu, and with a log for layers.csv and the envelope",
                                  Parameter::Use::optional),
          criterion_parameter()} +
          path_parameters() + print_log_parameters() + card_source_parameters(),
      "gcode",
      run};
}

}  // namespace beadwise
