#include "cases/workflows/setting_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/quantity_key.hpp"
#include "materials/tables/setting_table.hpp"

namespace beadwise {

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

std::vector<Setting> setting_grid(const Model& model, const std::vector<Levels>& levels, std::size_t most) {
  const SettingSweep sweep(levels);
  if (sweep.size() > most)
    throw InputError(levels.back().where, fmt::format("the levels make over {} settings", most),
                     "Give fewer with " + parameter("levels"));
  std::string problem;
  std::vector<Setting> possible;
  for (std::size_t i = 0; i < sweep.size(); ++i) {
    Setting setting = sweep.at(i, {.angle = kMissing});
    setting.angle = fold_angle(setting.angle);
    if (setting.upright) setting.angle = 90 * kDegree;
    CompletedSetting completed = model.complete(std::move(setting));
    setting = std::move(completed.setting);
    problem = std::move(completed.problem);

    if (problem.empty() && setting.layer_height > kTallestLayer * setting.nozzle)
      problem = "the layer is over 0.8 of the nozzle";
    if (problem.empty()) possible.push_back(setting);
  }
  if (possible.empty())
    throw InputError({}, "none of these settings can be printed: " + problem,
                     "Give others with " + parameter("levels"));
  return possible;
}

}  // namespace beadwise
