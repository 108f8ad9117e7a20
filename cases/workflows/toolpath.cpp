#include "cases/workflows/toolpath.hpp"

#include <fmt/core.h>

#include "lab/delivery.hpp"
#include "materials/spool_library.hpp"

namespace beadwise {
namespace {

/// The names that a print's filament may have. Empty if the source does not say what it is of.
std::vector<std::string> material_names(const CardSource& source, const Setting& setting) {
  if (source.model == nullptr) {
    const std::string polymer = source.card().polymer;
    return polymer_composition(polymer).empty() ? std::vector<std::string>() : std::vector{polymer};
  }
  const Model& model = *source.model;
  const Trait* label = setting.trait(kMaterialTrait);
  if (const TraitAxis* tested = model.space.axis(kMaterialTrait); label == nullptr && tested != nullptr) {
    // If several materials were tested, `classify` refuses a print that does not choose one.
    if (tested->varies()) return {};
    label = tested->levels.data();
  }
  const std::string& polymer = model.physics.polymer_at(setting).name;
  std::vector<std::string> names{label != nullptr ? label->text : polymer};
  // A label such as "spool 2" names no polymer, so the model's only polymer says what was tested.
  if (polymer_composition(names[0]).empty() && model.physics.others().empty()) names.push_back(polymer);
  return names;
}

void require_same_polymer(const std::string& filament_type, const GcodeSummary& summary,
                          const CardSource& source, const Setting& setting) {
  const std::vector<std::string> names = material_names(source, setting);
  for (const std::string& filament : filament_type.empty() ? summary.materials : std::vector{filament_type}) {
    const auto is_filament = [&](const std::string& name) {
      // A grade of the library, such as PA-CF, stands for every filament of its kind.
      const Grade& grade = spool_library().grade_of(name);
      return is_same_polymer(filament, name) ||
             (source.model == nullptr && grade.is_listed() && &grade == &spool_library().grade_of(filament));
    };
    if (names.empty() || std::ranges::any_of(names, is_filament)) continue;
    const std::string_view noun = source.model != nullptr ? "model" : "card";
    throw InputError({summary.source},
                     fmt::format("the part is sliced for {}, and the {} is of {}", one_line(filament), noun,
                                 one_line(names[0])),
                     fmt::format("Give a {0} of that polymer; or, if the slicer's profile is wrong and the "
                                 "part is of the {0}'s, say so with ",
                                 noun) +
                         parameter("filament_type", quote(names[0])));
  }
}

}  // namespace

Toolpath prepare_toolpath(Gcode gcode, const CardSource& source, const ToolpathOptions& options) {
  require_possible(options.common);
  require_part(gcode);
  Toolpath path{std::move(gcode)};
  GcodeSummary& summary = path.summary;
  if (is_known(options.common.nozzle)) summary.nozzle = options.common.nozzle;
  // Without a model the nozzle only scales the bins of width.
  if (!is_known(summary.nozzle) && source.model != nullptr)
    throw MissingParameter("nozzle", "the G-code does not state it");
  if (is_known(options.filament_diameter))
    summary.filament_diameter = require_within(options.filament_diameter, kPossibleFilamentDiameter,
                                               Dimension::length, "filament_diameter", {});
  if (!is_known(summary.filament_diameter))
    summary.filament_diameter =
        (source.model != nullptr ? source.model->physics.printer() : Printer()).filament_diameter;
  if (options.log) {
    std::ranges::copy(options.log->findings, std::back_inserter(summary.findings));
    path.delivered = delivered_by_layer(path.beads, *options.log);
  }
  Setting common = options.common;
  common.nozzle = is_known(summary.nozzle) ? summary.nozzle : 0.4 * kMillimetre;
  require_same_polymer(options.filament_type, summary, source, common);
  path.classify(source.model, common);
  if (source.model != nullptr && !is_known(path.classes[path.main_class()].setting.temperature))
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
