#pragma once

#include <string>

#include "cases/commands/command.hpp"

namespace beadwise {

/// The text of `beadwise --help`.
std::string program_help();
/// The text of `beadwise COMMAND --help`.
std::string command_help(const Command& command);

}  // namespace beadwise
