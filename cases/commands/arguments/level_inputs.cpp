#include "cases/commands/arguments/level_inputs.hpp"

namespace beadwise {

Parameter levels_parameter() {
  return {
      "levels", Parameter::Kind::map,
      "the values that a setting or factor may take, such as nozzle=0.4mm,0.6mm or speed=20mm/s..60mm/s:5"};
}

std::vector<Levels> given_levels(const Arguments& arguments, const std::vector<std::string>& names) {
  if (!arguments.has("levels")) return {};
  arguments["levels"].allow_only(names);
  std::vector<Levels> levels;
  for (const std::string& name : names) {
    if (const Node* given = arguments["levels"].find(name)) levels.push_back(levels_from(*given, name));
  }
  return levels;
}

}  // namespace beadwise
