#pragma once

#include <string>

#include "envelope/printed_part.hpp"
#include "envelope/solvers/step_lines.hpp"

namespace beadwise {

/// The model of the user's deck, without its steps, in mm, N and MPa. Its solid sections give way to the
/// part's orientations and materials, which keep the deck's thermal expansion. Stiffnesses within 4% share a
/// material.
std::string part_model(const PrintedPart& part, const DeckText& lines, const CalculixDeck& deck);
/// The same for a mesh without a deck.
std::string part_model(const PrintedPart& part);

}  // namespace beadwise
