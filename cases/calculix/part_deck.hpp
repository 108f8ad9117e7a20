#pragma once

#include <string>

#include "cases/calculix/step_lines.hpp"
#include "part/mapping/printed_part.hpp"

namespace beadwise {

/// The model of the user's deck, without its steps, in mm, N and MPa. Its solid sections give way to the
/// part's orientations and materials, which keep the deck's thermal expansion. Stiffnesses within 4% share a
/// material.
std::string part_model(const PrintedPart& part, const DeckText& lines, const FeModel& deck);
/// The whole deck for the user: that model, and a static step for each load case.
std::string part_deck(const PrintedPart& part, const DeckText& lines, const FeModel& deck);

}  // namespace beadwise
