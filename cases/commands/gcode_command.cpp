
#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/path_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/commands/envelope_delivery.hpp"
#include "cases/reports/envelope_files.hpp"
#include "cases/reports/path_report.hpp"
#include "io/tables/records.hpp"
#include "viz/vtk_path.hpp"

namespace beadwise {
namespace {

Report without_model(const Arguments& arguments, Session& session) {
  if (arguments.has("log")) arguments.require("model", "a log gives strengths through a material");
  if (!arguments.has("output")) {
    PathSummary beads;
    const GcodeSummary summary =
        read_gcode(arguments.path("gcode"), [&](const Extrusion& bead) { beads.add(bead); });
    return gcode_report(summary, beads);
  }
  Toolpath path{read_gcode(arguments.path("gcode"))};
  if (arguments.has("filament_diameter"))
    path.summary.filament_diameter = arguments.quantity("filament_diameter");
  write_toolpath(path, {}, session.files.open(arguments.path("output") / "toolpath.vtu"));
  return gcode_report(path.summary, summarise(path));
}

Report run(const Arguments& arguments, Session& session) {
  if (!arguments.has("model") && !session.model && !(session.card && arguments.has("log")))
    return without_model(arguments, session);
  const CardSource source = card_source_of(arguments, "model", session);
  const Toolpath path = toolpath_of(arguments, source);
  const PathForces forces = source.model != nullptr ? forces_along(path, *source.model) : PathForces();
  Report report = gcode_report(path.summary, summarise(path));
  if (source.model != nullptr) add_forces(path, forces, report);
  const std::filesystem::path folder = arguments.text("output");
  if (!folder.empty()) write_toolpath(path, forces.by_class, session.files.open(folder / "toolpath.vtu"));
  if (!arguments.has("log")) return report;

  const PrintedLayers printed = assess_layers(path, source, strength_options(arguments, source));
  add_weakest_layer(printed, report);
  if (folder.empty()) return report;
  session.files.write(folder / "layers.csv", records_csv(layer_records(printed.layers)));
  if (!printed.weakest_card) {
    retire_envelope(folder, session.files);
    return report;
  }
  const Report envelope = deliver_envelope(card_envelope(*printed.weakest_card), {}, {}, folder, session);
  report.text += "\n" + envelope.text;
  report.json.set("card", envelope.json.at("card"));
  return report;
}

}  // namespace

Command gcode_command() {
  Parameter model = any_material_parameter("model", {Product::model, Product::card});
  model.use = Parameter::Use::optional;
  return {
      "gcode",
      "Sum up G-code, and predict the force along its path",
      "With a model, it finds the beads that exceed the limit of the melt or of the filament drive,\n"
      "or that leave the calibrated range. With the print's sensor log too, it gives the strength\n"
      "of each layer as printed, and the envelope of the weakest layer.\n\n"
      "Examples:\n"
      "  beadwise gcode part.gcode\n"
      "  beadwise gcode part.gcode --model model.json --log print.csv -o results",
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
