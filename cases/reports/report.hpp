#pragma once

#include "io/node.hpp"

namespace beadwise {

/// What a command tells its user, as text and as JSON.
struct Report {
  std::string text;
  Node json = Node::table();
  int exit_status = 0;
  std::string verdict;    ///< The sentences that an HTML report starts with, from a step that judges a part.
  bool alarming = false;  ///< Whether that verdict is a warning.
  double reserve_factor = kMissing;  ///< The lowest reserve factor, if the command checks any load.
};

}  // namespace beadwise
