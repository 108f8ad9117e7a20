#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ingest/fea/deck_flattening.hpp"
#include "mechanics/loads/fe_model.hpp"

namespace beadwise {

/// Reads a deck that ccx has already solved unchanged. Refuses a deck that ccx has misread, such as one with
/// keywords that it ignores, and a model that is free to move.
FeModel read_solved_deck(const std::filesystem::path& path);

/// Reads a deck that beadwise is to solve, as one static step for each load case. Its orientations are not
/// read, since the print determines them. Refuses a step that cannot be rewritten in full, and a model that
/// is free to move.
FeModel read_deck_to_solve(const FlatDeck& flat);

}  // namespace beadwise
