#pragma once

#include "ingest/fea/calculix_deck.hpp"

namespace beadwise {

/// The mesh of a part that is yet to be solved, with its supports and loads if the file has any.
struct PartMesh {
  FeModel model;   ///< In mm, N and MPa, with a static step for each load case.
  DeckText lines;  ///< The deck as rewritten for CalculiX; empty for a VTK mesh.
};

/// Reads a CalculiX or Abaqus deck, or a `.vtu` or `.vtk` mesh. Refuses a deck that is not in MPa.
PartMesh read_part_mesh(const std::filesystem::path& path);

}  // namespace beadwise
