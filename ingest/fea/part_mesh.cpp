#include "ingest/fea/part_mesh.hpp"

#include "ingest/fea/deck_checks.hpp"
#include "ingest/fea/vtk_file.hpp"

namespace beadwise {

PartMesh read_part_mesh(const std::filesystem::path& path) {
  if (extension_of(path).starts_with(".vt")) return {{path.string(), read_vtk_mesh(path)}};
  FlatDeck flat = flatten_deck(path);
  PartMesh part{read_deck_to_solve(flat), std::move(flat.lines)};
  if (!part.model.steps.empty()) require_megapascals(part.model);
  return part;
}

}  // namespace beadwise
