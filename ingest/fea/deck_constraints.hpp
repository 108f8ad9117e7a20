#pragma once

#include "ingest/fea/calculix_deck.hpp"

namespace beadwise {

/// The faces of each *SURFACE by its name. One of nodes, or of other elements than solids, has none.
using Surfaces = std::map<std::string, std::vector<FaceOfCell>>;

/// Adds the constraints, nodal axes and initial temperatures of these lines to a deck that has its mesh and
/// sets.
Surfaces read_constraints(const DeckText& lines, FeModel& deck);

}  // namespace beadwise
