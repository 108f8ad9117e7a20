#include "cases/workflows/toolpath.hpp"

#include <fmt/core.h>

#include "lab/delivery.hpp"

namespace beadwise {
namespace {

void require_same_polymer(const std::string& filament_type, const GcodeSummary& summary, const Model& model,
                          const Setting& setting) {
  const Trait* label = setting.trait(kMaterialTrait);
  if (const TraitAxis* tested = model.space.axis(kMaterialTrait); label == nullptr && tested != nullptr) {
    // If several materials were tested, `classify` refuses a print that does not choose one.
    if (tested->varies()) return;
    label = tested->levels.data();
  }
  const std::string& polymer = model.physics.polymer_at(setting).name;
  const std::string& name = label != nullptr ? label->text : polymer;
  // A label such as "spool 2" names no polymer, so the model's only polymer says what was tested.
  const bool polymer_tells = polymer_composition(name).empty() && model.physics.others().empty();
  for (const std::string& material : filament_type.empty() ? summary.materials : std::vector{filament_type}) {
    if (is_same_polymer(material, name) || (polymer_tells && is_same_polymer(material, polymer))) continue;
    throw InputError(
        {summary.source},
        fmt::format("the part is sliced for {}, and the model is of {}", one_line(material), one_line(name)),
        "Give a model of that polymer; or, if the slicer's profile is wrong and the part is of the "
        "model's, say so with " +
            parameter("filament_type", quote(name)));
  }
}

}  // namespace

Toolpath prepare_toolpath(Gcode gcode, const Model& model, const ToolpathOptions& options) {
  require_possible(options.common);
  require_part(gcode);
  Toolpath path{std::move(gcode)};
  GcodeSummary& summary = path.summary;
  if (is_known(options.common.nozzle)) summary.nozzle = options.common.nozzle;
  if (!is_known(summary.nozzle)) throw MissingParameter("nozzle", "the G-code does not state it");
  if (is_known(options.filament_diameter))
    summary.filament_diameter = require_within(options.filament_diameter, kPossibleFilamentDiameter,
                                               Dimension::length, "filament_diameter", {});
  if (!is_known(summary.filament_diameter))
    summary.filament_diameter = model.physics.printer().filament_diameter;
  if (options.log) {
    std::ranges::copy(options.log->findings, std::back_inserter(summary.findings));
    path.delivered = delivered_by_layer(path.beads, *options.log);
  }
  Setting common = options.common;
  common.nozzle = summary.nozzle;
  require_same_polymer(options.filament_type, summary, model, common);
  path.classify(model, common);
  if (!is_known(path.classes[path.main_class()].setting.temperature))
    summary.findings.push_back(
        {{summary.source}, "no temperature is set, so that of the coupons is assumed"});
  return path;
}

PrintedLayers assess_layers(const Toolpath& path, const CardSource& source, const StrengthOptions& options) {
  const std::vector<BeadMaterial> materials = bead_materials(path, source, options.basis, *options.criterion);
  PrintedLayers result{layer_strengths(path, materials)};
  result.weakest = weakest_layer(result.layers);
  if (const auto& allowable = materials[result.layers[result.weakest].bead_class].allowable)
    result.weakest_card = allowable->card();
  return result;
}

}  // namespace beadwise
