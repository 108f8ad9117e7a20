#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ingest/fea/deck_flattening.hpp"
#include "mechanics/loads/fe_model.hpp"

namespace beadwise {

/// A deck that ccx has solved as it stands. Refuses one that ccx has read otherwise than its author meant it,
/// and one whose model is free to move.
FeModel read_solved_deck(const std::filesystem::path& path);

/// A deck that is yet to be solved, as static steps: one for each load case. Its orientations are not read.
/// Refuses a step that cannot be written again whole, and a model that is free to move.
FeModel read_deck_to_solve(const FlatDeck& flat);

}  // namespace beadwise
