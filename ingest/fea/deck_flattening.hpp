#pragma once

#include "ingest/fea/deck_lines.hpp"

namespace beadwise {

/// A deck of solid elements in the words that CalculiX reads, and the files that it came from.
struct FlatDeck {
  DeckText lines;
  std::vector<std::filesystem::path> files;
};

/// Rewrites a CalculiX or Abaqus deck so that ccx reads it as its author meant it:
/// - each instance of a part is placed, with its name before those of its sets, and its labels after those of
///   the instances before it
/// - ENCASTRE and its kin, couplings and reference nodes are spelt out, and long numbers are shortened
/// - first-order bricks become C3D8I, which bends without locking, and the outlines that gmsh writes go
///
/// *LOAD CASE stays, for the reader of steps. Refuses what ccx would ignore and could change the stresses.
FlatDeck flatten_deck(const std::filesystem::path& path);

}  // namespace beadwise
