#pragma once

#include <string>
#include <vector>

#include "cases/workflows/setting_sweep.hpp"
#include "learn/model/model.hpp"

namespace beadwise {

/// All tested levels of a further factor, or `count` (two or more) even steps over the tested range of a
/// numeric setting.
Levels tested_levels(const Model& model, const std::string& name, std::size_t count);

/// The complete settings of all combinations of levels that can be printed. Refuses levels that give no such
/// setting, or more than `most` combinations.
std::vector<Setting> setting_grid(const Model& model, const std::vector<Levels>& levels, std::size_t most);

}  // namespace beadwise
