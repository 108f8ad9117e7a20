#include "cases/setting_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/quantity_key.hpp"
#include "ingest/setting_table.hpp"

namespace beadwise {
namespace {

constexpr std::string_view kOrientation = "build_orientation";

}  // namespace

Levels tested_levels(const Model& model, const std::string& name, std::size_t count) {
  Levels levels{name};
  if (const TraitAxis* axis = model.space.axis(name)) {
    for (const Trait& level : axis->levels) levels.values.push_back(level.text);
    return levels;
  }
  const Dimension dimension = choose(setting_keys(), name, "setting", {}).dimension;
  const Range range = model.range.tested(name == "infill" ? "filled_share" : name);
  for (std::size_t i = 0; i < count; ++i) {
    double value = std::lerp(range.low, range.high, static_cast<double>(i) / static_cast<double>(count - 1));
    // Nozzles come in tenths of a millimetre.
    if (name == "nozzle" && i > 0 && i + 1 < count)
      value = std::clamp(std::round(value * 1e4 - 1e-6) / 1e4, range.low, range.high);
    const std::string text = format_quantity(value, dimension);
    if (levels.values.empty() || levels.values.back() != text) levels.values.push_back(text);
  }
  return levels;
}

Parameter levels_parameter() {
  return {
      "levels", Parameter::Kind::map,
      "the values that a setting or factor may take, such as nozzle=0.4mm,0.6mm or speed=20mm/s..60mm/s:5"};
}

std::vector<Levels> with_given_levels(std::vector<Levels> levels, const Arguments& arguments,
                                      const Model& model) {
  if (!arguments.has("levels")) return levels;
  std::vector<std::string> names = names_in(setting_keys());
  std::ranges::copy(names_in(model.space.axes()), std::back_inserter(names));
  names.emplace_back(kOrientation);
  arguments["levels"].allow_only(names);
  for (const std::string& name : names) {
    const Node* given = arguments["levels"].find(name);
    if (given == nullptr) continue;
    std::erase_if(levels, [&](const Levels& own) { return own.name == name; });
    levels.push_back(levels_from(*given, name));
  }
  return levels;
}

std::vector<Setting> setting_grid(const Model& model, const std::vector<Levels>& levels, std::size_t most) {
  const SettingSweep sweep(levels);
  if (sweep.size() > most)
    throw InputError(levels.back().where, fmt::format("the levels make over {} settings", most),
                     "Give fewer with --levels");
  std::string problem;
  std::vector<Setting> possible;
  for (std::size_t i = 0; i < sweep.size(); ++i) {
    Setting setting = sweep.at(i, {.angle = kMissing});
    setting.angle = fold_angle(setting.angle);
    if (setting.upright) setting.angle = 90 * kDegree;
    problem = model.complete(setting);

    if (problem.empty() && setting.layer_height > kTallestLayer * setting.nozzle)
      problem = "the layer is over 0.8 of the nozzle";
    if (problem.empty()) possible.push_back(setting);
  }
  if (possible.empty())
    throw InputError({}, "none of these settings can be printed: " + problem, "Give others with --levels");
  return possible;
}

Node setting_record(const Model& model, const Setting& setting, bool with_orientation) {
  Node record = Node::table();
  for (const auto& key : setting_keys()) {
    const std::string_view symbol = describe(key.dimension).symbol;
    if (std::ranges::count(model.space.unstated(), key.name) == 0 || key.member != &Setting::angle)
      record.set(symbol.empty() ? std::string(key.name) : fmt::format("{} [{}]", key.name, symbol),
                 customary(setting.*key.member, key.dimension));
  }
  if (with_orientation) record.set(kOrientation, setting.upright ? "upright" : "flat");
  for (const TraitAxis& axis : model.space.axes()) {
    const Trait* own = setting.trait(axis.name);
    if (axis.name != kFamilyTrait) record.set(axis.name, own != nullptr ? own->text : "");
  }
  return record;
}

}  // namespace beadwise
