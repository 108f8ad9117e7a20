#pragma once

#include "ingest/fea/deck_lines.hpp"

namespace beadwise {

/// A deck of solid elements without parts or includes, in the syntax that CalculiX reads, and the files that
/// it came from.
struct FlatDeck {
  DeckText lines;
  std::vector<std::filesystem::path> files;
};

/// Rewrites a CalculiX or Abaqus deck so that ccx reads it as its author meant it:
/// - parts and instances are resolved, as `read_assembled_lines` describes
/// - named supports such as ENCASTRE, couplings and reference nodes are written out in full
/// - numbers that are too long for ccx are shortened
/// - first-order bricks become C3D8I, which bends without locking
/// - all plane elements, and the line elements that gmsh writes for edges, are removed
///
/// *LOAD CASE is kept for `read_steps`. Refuses anything that ccx would ignore and that could change the
/// stresses.
FlatDeck flatten_deck(const std::filesystem::path& path);

}  // namespace beadwise
