#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cases/commands/command.hpp"

namespace beadwise {

struct DeckStep {
  const Command* command;
  Arguments arguments;
};

/// A checked deck: each table is the step of the command of that name, with its paths resolved.
struct Deck {
  std::filesystem::path path;
  std::string name;
  std::vector<DeckStep> steps;  ///< In the order in which they run.
  /// The deck with its overrides and defaults filled in, and with outputs relative to the output folder.
  Node resolved = Node::table();
};

/// `overrides` is a table of "step.key" entries that replace the deck's; paths in it are taken as they stand.
Deck read_deck(const std::filesystem::path& path, const std::filesystem::path& output_folder,
               const Node& overrides);

}  // namespace beadwise
