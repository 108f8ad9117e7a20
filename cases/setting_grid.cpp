#include "cases/setting_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/quantity_key.hpp"
#include "ingest/setting_table.hpp"

namespace beadwise {
namespace {

// clang-format off
constexpr std::array<QuantityKey<Setting>, 7> kKeys{{
    {"layer_height", &Setting::layer_height, Dimension::length, kPossibleLayerHeight},
    {"nozzle", &Setting::nozzle, Dimension::length, kPossibleNozzle},
    {"speed", &Setting::speed, Dimension::speed, kPossibleSpeed},
    {"angle", &Setting::angle, Dimension::angle, {-7, 7}},
    {"bead_width", &Setting::bead_width, Dimension::length, kPossibleNozzle},
    {"temperature", &Setting::temperature, Dimension::temperature, kPossibleTemperature},
    {"infill", &Setting::infill, Dimension::ratio, kPossibleInfill},
}};
// clang-format on

constexpr std::string_view kOrientation = "build_orientation";

void set_level(Setting& setting, const Levels& levels, const std::string& value) {
  const auto* const key = std::ranges::find(kKeys, levels.name, &QuantityKey<Setting>::name);
  if (key == kKeys.end()) return type_trait(setting, levels.name, value, levels.where);
  setting.*key->member = require_within(parse_quantity(value, key->dimension, key->name, levels.where),
                                        key->possible, key->dimension, key->name, levels.where);
  setting.angle = fold_angle(setting.angle);
}

/// A comma between two digits is a decimal mark.
std::vector<std::string> split_levels(std::string text) {
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    const auto is_digit = [&](std::size_t k) {
      return std::isdigit(static_cast<unsigned char>(text[k])) != 0;
    };
    if (text[i] == ',' && !(is_digit(i - 1) && is_digit(i + 1))) text[i] = ';';
  }
  return split(text, ';');
}

}  // namespace

Levels tested_levels(const Model& model, const std::string& name, std::size_t count) {
  Levels levels{name};
  if (const TraitAxis* axis = model.space.axis(name)) {
    for (const Trait& level : axis->levels) levels.values.push_back(level.text);
    return levels;
  }
  const Dimension dimension = choose(kKeys, name, "setting", {}).dimension;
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
  return {"levels", Parameter::Kind::map,
          "the values that a setting or factor may take, such as nozzle=0.4mm,0.6mm"};
}

std::vector<Levels> with_given_levels(std::vector<Levels> levels, const Arguments& arguments,
                                      const Model& model) {
  if (!arguments.has("levels")) return levels;
  std::vector<std::string> names = names_in(kKeys);
  std::ranges::copy(names_in(model.space.axes()), std::back_inserter(names));
  names.emplace_back(kOrientation);
  arguments["levels"].allow_only(names);
  for (const std::string& name : names) {
    const Node* given = arguments["levels"].find(name);
    if (given == nullptr) continue;
    std::erase_if(levels, [&](const Levels& own) { return own.name == name; });
    Levels& own = levels.emplace_back(Levels{name, {}, given->where()});
    if (given->kind() != Node::Kind::list) own.values = split_levels(given->text());
    for (const Node& item : given->kind() == Node::Kind::list ? given->items() : std::vector<Node>())
      own.values.push_back(item.text());
    if (own.values.empty()) given->refuse("is empty", "Give one or more values");
  }
  return levels;
}

std::vector<Setting> setting_grid(const Model& model, const std::vector<Levels>& levels, std::size_t most) {
  std::vector<Setting> grid{{.angle = kMissing}};
  for (const Levels& own : levels) {
    if (grid.size() * own.values.size() > most)
      throw InputError(own.where, fmt::format("the levels make over {} settings", most),
                       "Give fewer with --levels");
    std::vector<Setting> longer;
    for (Setting setting : grid) {
      for (const std::string& value : own.values) {
        set_level(setting, own, value);
        longer.push_back(setting);
      }
    }
    grid = std::move(longer);
  }
  std::string problem;
  std::vector<Setting> possible;
  for (Setting& setting : grid) {
    if (setting.upright) setting.angle = 90 * kDegree;
    problem = model.complete(setting);
    // A bead is pressed flat, so slicers keep its height to 0.8 of the bore.
    if (problem.empty() && setting.layer_height > 0.801 * setting.nozzle)
      problem = "the layer is over 0.8 of the nozzle";
    if (problem.empty()) possible.push_back(setting);
  }
  if (possible.empty())
    throw InputError({}, "none of these settings can be printed: " + problem, "Give others with --levels");
  return possible;
}

Node setting_record(const Model& model, const Setting& setting, bool with_orientation) {
  Node record = Node::table();
  for (const auto& key : kKeys) {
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
