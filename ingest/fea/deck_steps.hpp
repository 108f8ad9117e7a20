#pragma once

#include "ingest/fea/calculix_deck.hpp"

namespace beadwise {

/// Adds the constraints and steps of these lines to a deck that has its mesh and sets.
void read_steps(const DeckText& lines, FeModel& deck);

/// Leaves the steps that load the model, as static steps one after another. Refuses any that could not be
/// written again whole, and reports those that are left out.
void keep_static_cases(FeModel& deck, std::vector<Finding>& findings);

}  // namespace beadwise
