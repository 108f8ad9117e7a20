#pragma once

#include "ingest/fea/deck_lines.hpp"

namespace beadwise {

/// As `read_deck_lines`, but with the parts and instances of Abaqus/CAE resolved. Each instance gives the
/// lines of its part, moved into place. Its sets and surfaces are named INSTANCE_NAME, and its labels are
/// raised by the highest before it. The orientations of parts are left out.
std::vector<std::filesystem::path> read_assembled_lines(const std::filesystem::path& path,
                                                        const DeckLineSink& sink);

}  // namespace beadwise
