#pragma once

#include "cases/commands/command.hpp"
#include "cases/workflows/setting_sweep.hpp"

namespace beadwise {

Parameter levels_parameter();

/// The levels that the arguments give for these settings and factors, in their order. Refuses any other name.
std::vector<Levels> given_levels(const Arguments& arguments, const std::vector<std::string>& names);

}  // namespace beadwise
