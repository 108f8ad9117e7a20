#include "mechanics/loads/loaded_surface.hpp"

#include <algorithm>

namespace beadwise {
namespace {

/// Marks each point that has a held direction other than the normal of a flat or smooth face that is held as
/// a whole.
void mark_support_edges(const MeshTopology& topology, const FeModel& model,
                        const std::vector<std::uint8_t>& held, std::vector<bool>& singular) {
  constexpr double kAlongNormal = 0.95;
  std::vector<std::uint8_t> on_rollers(held.size());
  topology.for_each_surface_face([&](const FaceOfCell& face) {
    std::uint8_t common = UINT8_MAX;
    std::uint8_t any = 0;
    for (std::size_t k = 0; k < topology.face(face).size; ++k) {
      common &= held[topology.point_of(face, k)];
      any |= held[topology.point_of(face, k)];
    }
    if (any == 0) return;
    const Vector3 area = topology.area(face);
    for (std::size_t k = 0; k < topology.face(face).size; ++k) {
      const std::uint32_t point = topology.point_of(face, k);
      for (int freedom = 1; freedom <= 3; ++freedom) {
        const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(freedom));
        const Vector3 direction = model.direction_of({topology.mesh().point_label(point), freedom});
        if ((held[point] & bit) == 0 || std::abs(area.dot(direction)) < kAlongNormal * area.norm()) continue;
        on_rollers[point] |= bit;
        if ((common & bit) == 0) singular[point] = true;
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
  std::vector<std::uint8_t> held(mesh.point_count());  // A bit for each freedom.
  for (const auto& [freedom, value] : loads.displacements) {
    const auto point = mesh.find_point(freedom.first);
    if (!point || freedom.second > 3) continue;
    // A plane element has no face across its plane.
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
