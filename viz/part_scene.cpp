#include "viz/part_scene.hpp"

#include <fmt/core.h>
#include <vtkCell.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <map>

namespace beadwise {
namespace {

/// The reserve factors at which the colour changes. The legend in `part_scene` must match them.
constexpr std::array kReserveSteps{1.0, 1.5, 2.0, 3.0, 5.0};

/// The legend entry for a failure index. The last entry is for a place without a result.
std::size_t colour_of(double index) {
  if (!is_known(index)) return kReserveSteps.size() + 1;
  return static_cast<std::size_t>(std::ranges::upper_bound(kReserveSteps, 1 / index) - kReserveSteps.begin());
}

struct Face {
  std::vector<std::size_t> corners;
  std::size_t cell;
};

/// The outer surface of a mesh: its two-dimensional cells, and the faces that belong to one solid cell only.
std::vector<Face> skin_of(const Mesh& mesh) {
  // Faces seen once so far, by their three lowest point numbers.
  std::map<std::array<std::size_t, 3>, Face> unmatched;
  std::vector<Face> skin;
  for (std::size_t index = 0; index < mesh.cell_count(); ++index) {
    vtkCell* cell = mesh.grid().GetCell(static_cast<vtkIdType>(index));
    const auto face_of = [index](vtkCell& polygon) {
      const vtkIdType* points = polygon.GetPointIds()->GetPointer(0);
      return Face{{points, points + polygon.GetNumberOfEdges()}, index};
    };
    if (cell->GetCellDimension() == 2) skin.push_back(face_of(*cell));
    for (int k = 0; k < cell->GetNumberOfFaces(); ++k) {
      Face face = face_of(*cell->GetFace(k));
      std::array<std::size_t, 3> key{};
      std::ranges::partial_sort_copy(face.corners, key);
      if (unmatched.erase(key) == 0) unmatched.emplace(key, std::move(face));
    }
  }
  for (auto& [key, face] : unmatched) skin.push_back(std::move(face));
  return skin;
}

}  // namespace

Scene part_scene(const FieldCheck& check, std::size_t worst_place) {
  const Mesh& mesh = check.mesh();
  Scene scene{check.card().name + ": reserve factor", describe_basis(check.card())};
  scene.legend = {{"below 1", "#d7191c"}, {"1 to 1.5", "#fd8d3c"}, {"1.5 to 2", "#fed976"},
                  {"2 to 3", "#c7e9b4"},  {"3 to 5", "#7fcdbb"},   {"over 5", "#74a9cf"},
                  {"", "#cccccc"}};
  scene.two_sided = true;
  double size = 0;
  const Vector3 worst = check.position(worst_place);
  for (const Face& face : skin_of(mesh)) {
    if (face.corners.size() < 3) continue;
    Scene::Facet& facet = scene.facets.emplace_back();
    double index = check.at_points() ? kMissing : check.places()[face.cell].verdict.index;
    for (const std::size_t corner : face.corners) {
      const Vector3 at = mesh.point(corner);
      facet.corners.push_back({at[0], at[1], at[2]});
      size = std::max(size, std::hypot(at[0] - worst[0], at[1] - worst[1], at[2] - worst[2]));
      if (check.at_points()) index = std::fmax(index, check.places()[corner].verdict.index);
    }
    facet.colour = colour_of(index);
    if (!is_known(index)) scene.legend.back().label = "no result";
  }
  const Verdict& verdict = check.places()[worst_place].verdict;
  scene.pointers.push_back({{worst[0], worst[1], worst[2]},
                            {worst[0] + 0.3 * size, worst[1] + 1.0 * size, worst[2] + 0.6 * size},
                            fmt::format("{}, {}", format_number(round_down(verdict.reserve(), 3)),
                                        kModeNames.at(static_cast<std::size_t>(verdict.mode)))});
  return scene;
}

}  // namespace beadwise
