#pragma once

#include "ingest/fea/deck_lines.hpp"

namespace beadwise {

/// Like `read_deck_lines`, but with the parts and instances of Abaqus/CAE resolved. Each instance gives the
/// lines of its part, moved into position. Its sets and surfaces are renamed to the instance's name, an
/// underscore and their name, and its labels are offset by the highest label before it. The orientations
/// within parts are left out.
std::vector<std::filesystem::path> read_assembled_lines(const std::filesystem::path& path,
                                                        const DeckLineSink& sink);

}  // namespace beadwise
