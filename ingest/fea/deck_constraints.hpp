#pragma once

#include "ingest/fea/calculix_deck.hpp"

namespace beadwise {

/// The faces of each *SURFACE, by its name. A surface of nodes, or of shells and the like, has no entry.
using Surfaces = std::map<std::string, std::vector<FaceOfCell>>;

/// Adds the constraints, nodal axes and initial temperatures in `lines` to a model that already has its mesh
/// and sets. Returns the surfaces, for the reader of pressures.
Surfaces read_constraints(const DeckText& lines, FeModel& deck);

}  // namespace beadwise
