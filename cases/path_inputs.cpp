#include "cases/path_inputs.hpp"

#include <fmt/core.h>

#include "cases/lab_inputs.hpp"
#include "cases/process_inputs.hpp"
#include "solver/delivery.hpp"

namespace beadwise {
namespace {

void require_same_polymer(const Arguments& arguments, const GcodeSummary& summary, const Model& model,
                          const Setting& setting) {
  const Trait* label = setting.trait(kMaterialTrait);
  if (const TraitAxis* tested = model.space.axis(kMaterialTrait); label == nullptr && tested != nullptr) {
    // Of several materials one must be chosen, which sorting the beads then asks for.
    if (tested->varies()) return;
    label = tested->levels.data();
  }
  const std::string& polymer = model.physics.polymer_at(setting).name;
  const std::string& name = label != nullptr ? label->text : polymer;
  // A label such as "spool 2" leaves it to the model's one polymer to say what was tested.
  const bool polymer_tells = polymer_composition(name).empty() && model.physics.others().empty();
  for (const std::string& material :
       arguments.has("filament_type") ? std::vector{arguments["filament_type"].text()} : summary.materials) {
    if (is_same_polymer(material, name) || (polymer_tells && is_same_polymer(material, polymer))) continue;
    throw InputError(
        {summary.source},
        fmt::format("the part is sliced for {}, and the model is of {}", one_line(material), one_line(name)),
        "Give a model of that polymer; or, if the slicer's profile is wrong and the part is of the "
        "model's, say so with --filament-type " +
            quote(name));
  }
}

}  // namespace

Parameter gcode_parameter() {
  return {"gcode", Parameter::Kind::input, "of PrusaSlicer, Cura, Orca or Bambu Studio",
          Parameter::Use::operand};
}

std::vector<Parameter> path_parameters() {
  return {Parameter::quantity("nozzle", Dimension::length, kPossibleNozzle,
                              "its diameter, in place of the G-code's"),
          Parameter::quantity("temperature", Dimension::temperature, kPossibleTemperature,
                              "of the nozzle, in place of the G-code's"),
          Parameter::quantity("filament_diameter", Dimension::length, {0.5e-3, 10e-3},
                              "in place of the G-code's; the model's if neither says"),
          {"filament_type", Parameter::Kind::text, "in place of the G-code's, such as ABS"},
          factors_parameter()};
}

std::vector<Parameter> print_log_parameters() {
  return std::vector<Parameter>{{"log", Parameter::Kind::input,
                                 "the sensor log of the finished print, for its strength as printed"},
                                sample_rate_parameter()} +
         table_parameters();
}

Toolpath toolpath_of(const Arguments& arguments, const Model& model) {
  Toolpath path(arguments.path("gcode"));
  GcodeSummary& summary = path.summary;
  if (!is_known(summary.nozzle)) arguments.require("nozzle", "the G-code does not state it");
  if (arguments.has("nozzle")) summary.nozzle = arguments.quantity("nozzle");
  if (arguments.has("filament_diameter")) summary.filament_diameter = arguments.quantity("filament_diameter");
  if (!is_known(summary.filament_diameter))
    summary.filament_diameter = model.physics.printer().filament_diameter;

  if (arguments.has("log")) {
    const SensorLog log =
        read_sensor_log(arguments.path("log"), table_options(arguments), arguments.quantity("sample_rate"));
    summary.findings.insert(summary.findings.end(), log.findings.begin(), log.findings.end());
    path.delivered = delivered_by_layer(path.beads, log);
  }
  Setting common{.nozzle = summary.nozzle, .temperature = arguments.quantity("temperature")};
  set_factors(arguments, model, common);
  require_same_polymer(arguments, summary, model, common);
  path.classify(model, common);
  if (!is_known(path.classes[path.main_class()].setting.temperature))
    summary.findings.push_back(
        {{summary.source}, "no temperature is set, so that of the coupons is assumed"});
  return path;
}

}  // namespace beadwise
