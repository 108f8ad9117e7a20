#pragma once

#include <string>
#include <vector>

#include "cases/sweep/team.hpp"

namespace beadwise {

/// Runs a command line, prints its report or its error, and returns the exit status.
int run_command_line(const std::vector<std::string>& words, const Team& team);

}  // namespace beadwise
