#include "mechanics/recovery/locking.hpp"

#include <algorithm>

namespace beadwise {
namespace {

using Tensor = CornerStresses::Tensor;

/// The factor c of docs/theory.md, by kind of element. For a brick it stands for G/E and Poisson's effect.
/// The other two were fitted to beams and plates in CalculiX 2.20, and rounded up.
constexpr double kBrickFactor = 0.5, kSimplexFactor = 1.5, kHourglassFactor = 0.016;

double largest_norm(const CellShape& shape, const CornerStresses::Values& stresses) {
  double largest = 0;
  for (std::size_t k = 0; k < shape.corners; ++k) largest = std::max(largest, norm_of(stresses[k]));
  return largest;
}

/// The square of a cell's parasitic stress, without the factor c: the change that its steepest stress
/// gradient causes over half its longest edge.
double parasitic_stress_squared(const MeshTopology& topology, std::size_t cell,
                                const CornerStresses::Values& stresses) {
  const auto points = topology.corners(cell);
  double gradient = 0;
  for (const CellFace& face : topology.shape(cell)->faces) {
    for (std::size_t k = 0; k < face.size; ++k) {
      const std::size_t a = face.corners[k];
      const std::size_t b = face.corners[(k + 1) % face.size];
      const double distance = (topology.mesh().point(points[a]) - topology.mesh().point(points[b])).norm();
      if (distance > 0) gradient = std::max(gradient, norm_of(stresses[a] - stresses[b]) / distance);
    }
  }
  return std::pow(gradient * topology.longest_edge(cell) / 2, 2);
}

/// The same for a hexahedron, in which each edge locks only the bending along that edge.
double hexahedron_parasitic_stress_squared(const MeshTopology& topology, std::size_t cell, bool is_reduced,
                                           const CornerStresses::Values& stresses, const Axes& frame) {
  constexpr std::array<std::size_t, 3> kFaces{0, 2, 3};
  std::array<Vector3, 3> edges;
  edges.fill(Vector3::Zero());
  std::array<Stress, 3> stress_changes{};
  for (std::size_t k = 0; k < 3; ++k) {
    const CellFace& face = topology.face({cell, kFaces[k]});
    edges[k] = topology.centre({cell, kFaces[k]}) - topology.centre({cell, face.opposite});
    Tensor change = Tensor::Zero();
    for (std::size_t i = 0; i < 4; ++i)
      change += (stresses[face.corners[i]] - stresses[topology.face({cell, face.opposite}).corners[i]]) / 4;
    stress_changes[k] = to_global(stress_of(change), frame);
  }
  double sum = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    const auto axes = axes_through(edges[(k + 1) % 3], edges[(k + 2) % 3]);
    const double height = edges[k].norm();
    if (!axes || !(height > 0)) continue;
    const Stress change = to_material(stress_changes[k], *axes);
    const double first_aspect = edges[(k + 1) % 3].norm() / height;
    const double second_aspect = edges[(k + 2) % 3].norm() / height;
    // The hourglass control resists a twist the more, the flatter the cell is.
    const double twist = is_reduced ? first_aspect * second_aspect : std::hypot(first_aspect, second_aspect);
    sum += (std::pow(change[0] * first_aspect, 2) + std::pow(change[1] * second_aspect, 2) +
            std::pow(change[3] * twist, 2)) /
           4;
  }
  return sum;
}

}  // namespace

double locking_error(const MeshTopology& topology, std::size_t cell, Formulation formulation,
                     const CornerStresses::Values& stresses, const std::optional<Axes>& frame) {
  const CellShape& shape = *topology.shape(cell);
  const double largest = formulation == Formulation::accurate ? 0 : largest_norm(shape, stresses);
  if (!(largest > 0)) return 0;
  const bool is_reduced = formulation == Formulation::reduced;
  const double parasitic = shape.corners == 8 && frame ? hexahedron_parasitic_stress_squared(
                                                             topology, cell, is_reduced, stresses, *frame)
                                                       : parasitic_stress_squared(topology, cell, stresses);
  return (is_reduced         ? kHourglassFactor
          : shape.is_brick() ? kBrickFactor
                             : kSimplexFactor) *
         parasitic / (largest * largest);
}

double length_over_wall_thickness(const MeshTopology& topology, std::size_t cell,
                                  const CornerStresses::Values& stresses) {
  return std::sqrt(parasitic_stress_squared(topology, cell, stresses)) /
         largest_norm(*topology.shape(cell), stresses);
}

double buckling_overestimate(const FeModel& model) {
  const auto locks = [](const FeModel::Element& element) {
    return element.type->formulation == Formulation::locking;
  };
  if (std::ranges::none_of(model.elements, locks)) return 1;
  // At worst one element spans a wall, and its parasitic shear goes with the square of its length over its
  // height.
  const MeshTopology topology(model.mesh);
  double sum = 0;
  for (std::size_t cell = 0; cell < topology.cell_count(); ++cell) {
    if (!locks(model.elements[cell])) continue;
    const CellShape& shape = *topology.shape(cell);
    double largest_face = 0;
    for (std::size_t face = 0; face < shape.faces.size(); ++face)
      largest_face = std::max(largest_face, topology.area({cell, face}).norm());
    const double height = topology.volume(cell) / largest_face *
                          (shape.is_brick() || shape.corners == 6 ? 1 : shape.faces[0].size);
    sum += std::pow(topology.longest_edge(cell) / height, 2);
  }
  return 1 + sum / static_cast<double>(topology.cell_count());
}

}  // namespace beadwise
