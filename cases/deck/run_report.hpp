#pragma once

#include <string>
#include <vector>

#include "cases/commands/session.hpp"
#include "cases/deck/deck.hpp"

namespace beadwise {

/// The HTML report of a deck that has run. `reports` are those of its steps, and `record` is its run.json.
std::string run_report(const Deck& deck, const std::vector<Report>& reports, const Session& session,
                       const Node& record);

}  // namespace beadwise
