#pragma once

#include <string>
#include <vector>

#include "cases/commands/command.hpp"

namespace beadwise {

struct CommandLine {
  Node values = Node::table();  ///< The parameters' values, in the form of a deck's step.
  bool help = false;
  bool json = false;
};

/// Reads the words that follow the command's name.
CommandLine parse_command_line(const Command& command, const std::vector<std::string>& words);

}  // namespace beadwise
