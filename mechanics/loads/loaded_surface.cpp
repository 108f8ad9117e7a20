#include "mechanics/loads/loaded_surface.hpp"

#include <algorithm>

namespace beadwise {
namespace {

/// Marks as singular each supported point that is not on a plane of symmetry or a similar roller support: a
/// flat or smooth face that is held as a whole, and only along its normal. `held` has a bit for each degree
/// of freedom.
void mark_support_edges(const MeshTopology& topology, const FeModel& model,
                        const std::vector<std::uint8_t>& held, std::vector<bool>& singular) {
  // The least cosine (18°) between a held direction and a face's normal. A chosen threshold: it admits the
  // facets of a curved face, but not a support that is plainly oblique.
  constexpr double kAlongNormal = 0.95;
  std::vector<std::uint8_t> on_rollers(held.size());
  topology.for_each_surface_face([&](const FaceOfCell& face) {
    std::uint8_t held_at_all_corners = UINT8_MAX;
    std::uint8_t held_at_any_corner = 0;
    for (std::size_t k = 0; k < topology.face(face).size; ++k) {
      held_at_all_corners &= held[topology.point_of(face, k)];
      held_at_any_corner |= held[topology.point_of(face, k)];
    }
    if (held_at_any_corner == 0) return;
    const Vector3 area = topology.area(face);
    for (std::size_t k = 0; k < topology.face(face).size; ++k) {
      const std::uint32_t point = topology.point_of(face, k);
      for (int freedom = 1; freedom <= 3; ++freedom) {
        const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(freedom));
        const Vector3 direction = model.direction_of({topology.mesh().point_label(point), freedom});
        if ((held[point] & bit) == 0 || std::abs(area.dot(direction)) < kAlongNormal * area.norm()) continue;
        on_rollers[point] |= bit;
        if ((held_at_all_corners & bit) == 0) singular[point] = true;
      }
    }
  });
  for (std::size_t cell = 0; cell < topology.cell_count(); ++cell) {
    for (const std::uint32_t point : topology.corners(cell)) {
      if (held[point] != on_rollers[point]) singular[point] = true;
    }
  }
}

}  // namespace

LoadedSurface loaded_surface(const MeshTopology& topology, const FeModel& model, const Loads& loads) {
  const Mesh& mesh = topology.mesh();
  LoadedSurface surface{std::vector<bool>(mesh.point_count()), std::vector<bool>(mesh.point_count()),
                        std::vector<bool>(mesh.point_count()), std::vector<bool>(mesh.cell_count()),
                        !loads.moves_supports() && !model.is_thermal(loads)};
  std::vector<bool> singular(mesh.point_count());
  const auto act_on = [&](Label node, bool is_singular) {
    const auto point = mesh.find_point(node);
    if (point) surface.acted_on[*point] = true;
    if (point && is_singular) singular[*point] = true;
  };
  for (const auto* groups : {&model.constraints.attachments, &model.constraints.interfaces}) {
    for (const std::vector<Label>& nodes : *groups) {
      for (const Label node : nodes) act_on(node, groups == &model.constraints.attachments);
    }
  }
  std::vector<std::uint8_t> held(mesh.point_count());  // Bit k is set if degree of freedom k is held.
  for (const auto& [freedom, value] : loads.displacements) {
    const auto point = mesh.find_point(freedom.first);
    if (!point || freedom.second > 3) continue;
    // A plane element has no face normal to z, so a support along z says nothing about its edges.
    if (freedom.second == 3 && mesh.corner_count(0) == 0) continue;
    held[*point] |= static_cast<std::uint8_t>(1U << static_cast<unsigned>(freedom.second));
    surface.acted_on[*point] = surface.held[*point] = true;
  }
  constexpr std::uint8_t kAllThree = 0b1110;
  surface.clamped = singular;
  mark_support_edges(topology, model, held, singular);
  for (std::size_t point = 0; point < held.size(); ++point) {
    if (held[point] == kAllThree && singular[point]) surface.clamped[point] = true;
  }
  for (const auto& [freedom, force] : loads.forces) act_on(freedom.first, true);
  for (const auto& equation : model.constraints.equations) {
    for (const auto& term : equation) act_on(term.freedom.first, true);
  }
  std::vector<std::size_t> points;
  for (std::size_t cell = 0; cell < mesh.cell_count(); ++cell) {
    mesh.cell_points(cell, points);
    surface.near_support[cell] =
        std::ranges::any_of(points, [&](std::size_t point) { return singular[point]; });
  }
  return surface;
}

}  // namespace beadwise
