#pragma once

#include <string>

#include "cases/commands/command.hpp"

namespace beadwise {

std::string program_help();
std::string command_help(const Command& command);

}  // namespace beadwise
