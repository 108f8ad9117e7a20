#pragma once

#include <string>

#include "ingest/calculix_deck.hpp"

namespace beadwise {

/// Solves a deck from `part_deck` with ccx in a scratch folder, and passes on each load case in global axes.
/// `deck` is the user's, from which that one was made, with the elements' new axes.
void solve_with_calculix(const std::string& text, CalculixDeck deck, const LoadCaseSink& sink,
                         std::vector<Finding>& findings);

}  // namespace beadwise
