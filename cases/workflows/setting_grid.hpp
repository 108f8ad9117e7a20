#pragma once

#include <string>
#include <vector>

#include "cases/workflows/setting_sweep.hpp"
#include "learn/model/model.hpp"

namespace beadwise {

/// All levels of a label, or `count` even steps over the tested range of an amount.
Levels tested_levels(const Model& model, const std::string& name, std::size_t count);

/// Every combination that can be printed, complete. Refuses none, and more than `most`.
std::vector<Setting> setting_grid(const Model& model, const std::vector<Levels>& levels, std::size_t most);

}  // namespace beadwise
