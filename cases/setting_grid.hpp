#pragma once

#include <string>
#include <vector>

#include "cases/session.hpp"
#include "cases/setting_sweep.hpp"

namespace beadwise {

/// All levels of a label, or `count` even steps over the tested range of an amount.
Levels tested_levels(const Model& model, const std::string& name, std::size_t count);

Parameter levels_parameter();
std::vector<Levels> with_given_levels(std::vector<Levels> levels, const Arguments& arguments,
                                      const Model& model);

/// Every combination that can be printed, complete. Refuses none, and more than `most`.
std::vector<Setting> setting_grid(const Model& model, const std::vector<Levels>& levels, std::size_t most);

/// A setting as a record whose keys `predict` and `fit` read as headers.
Node setting_record(const Model& model, const Setting& setting, bool with_orientation = false);

}  // namespace beadwise
