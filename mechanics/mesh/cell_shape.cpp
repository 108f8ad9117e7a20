#include "mechanics/mesh/cell_shape.hpp"

#include <Eigen/Cholesky>
#include <vtkCellType.h>

#include <algorithm>
#include <cmath>

namespace beadwise {
namespace {

using enum Formulation;

// clang-format off
constexpr std::array<CellFace, 6> kHexahedron{{
    {4, {0, 1, 2, 3}, 1}, {4, {4, 5, 6, 7}, 0}, {4, {0, 1, 5, 4}, 4},
    {4, {1, 2, 6, 5}, 5}, {4, {3, 2, 6, 7}, 2}, {4, {0, 3, 7, 4}, 3}}};
constexpr std::array<CellFace, 6> kVoxel{{
    {4, {0, 1, 3, 2}, 1}, {4, {4, 5, 7, 6}, 0}, {4, {0, 1, 5, 4}, 4},
    {4, {1, 3, 7, 5}, 5}, {4, {2, 3, 7, 6}, 2}, {4, {0, 2, 6, 4}, 3}}};
constexpr std::array<CellFace, 5> kWedge{{
    {3, {0, 1, 2}, 1}, {3, {3, 4, 5}, 0}, {4, {0, 2, 5, 3}}, {4, {2, 1, 4, 5}}, {4, {1, 0, 3, 4}}}};
constexpr std::array<CellFace, 4> kTetrahedron{{{3, {0, 1, 2}}, {3, {0, 3, 1}}, {3, {1, 3, 2}}, {3, {2, 3, 0}}}};
constexpr std::array<CellFace, 4> kQuadrilateral{{{2, {0, 1}, 2}, {2, {1, 2}, 3}, {2, {3, 2}, 0}, {2, {0, 3}, 1}}};
constexpr std::array<CellFace, 3> kTriangle{{{2, {0, 1}}, {2, {1, 2}}, {2, {2, 0}}}};

constexpr std::array<std::pair<int, CellShape>, 11> kShapes{{
    {VTK_HEXAHEDRON, {8, kHexahedron}}, {VTK_QUADRATIC_HEXAHEDRON, {8, kHexahedron, true}}, {VTK_VOXEL, {8, kVoxel}},
    {VTK_TETRA, {4, kTetrahedron}}, {VTK_QUADRATIC_TETRA, {4, kTetrahedron, true}},
    {VTK_WEDGE, {6, kWedge}}, {VTK_QUADRATIC_WEDGE, {6, kWedge, true}},
    {VTK_QUAD, {4, kQuadrilateral}}, {VTK_QUADRATIC_QUAD, {4, kQuadrilateral, true}},
    {VTK_TRIANGLE, {3, kTriangle}}, {VTK_QUADRATIC_TRIANGLE, {3, kTriangle, true}}}};

// CalculiX expands plane elements into solids, and prints the integration points of those.
constexpr std::array<ElementType, 22> kElementTypes{{
    {"C3D4", VTK_TETRA, 4, 1, locking}, {"C3D10", VTK_QUADRATIC_TETRA, 10, 4}, {"C3D10T", VTK_QUADRATIC_TETRA, 10, 4},
    {"C3D6", VTK_WEDGE, 6, 2, locking}, {"C3D15", VTK_QUADRATIC_WEDGE, 15, 9},
    {"C3D8", VTK_HEXAHEDRON, 8, 8, locking}, {"C3D8I", VTK_HEXAHEDRON, 8, 8}, {"C3D8R", VTK_HEXAHEDRON, 8, 1, reduced},
    {"C3D20", VTK_QUADRATIC_HEXAHEDRON, 20, 27}, {"C3D20R", VTK_QUADRATIC_HEXAHEDRON, 20, 8},
    {"CPS3", VTK_TRIANGLE, 3, 2, locking}, {"CPS4", VTK_QUAD, 4, 8, locking}, {"CPS4R", VTK_QUAD, 4, 1, reduced},
    {"CPS6", VTK_QUADRATIC_TRIANGLE, 6, 9}, {"CPS8", VTK_QUADRATIC_QUAD, 8, 27}, {"CPS8R", VTK_QUADRATIC_QUAD, 8, 8},
    {"CPE3", VTK_TRIANGLE, 3, 2, locking}, {"CPE4", VTK_QUAD, 4, 8, locking}, {"CPE4R", VTK_QUAD, 4, 1, reduced},
    {"CPE6", VTK_QUADRATIC_TRIANGLE, 6, 9}, {"CPE8", VTK_QUADRATIC_QUAD, 8, 27}, {"CPE8R", VTK_QUADRATIC_QUAD, 8, 8},
}};
// clang-format on

/// Point `index` of a Gauss rule on [0, 1] with two or three points.
double gauss_point(std::size_t index, std::size_t count) {
  return count == 2 ? 0.5 + (static_cast<double>(index) - 0.5) / std::sqrt(3.0)
                    : 0.5 + (static_cast<double>(index) - 1) * std::sqrt(0.15);
}

/// The value of a corner's first-order shape function at an integration point. The type must have more than
/// one integration point.
double shape_function(const ElementType& type, std::size_t corner, std::size_t point) {
  const CellShape& shape = *shape_of(type.vtk_type);
  const bool is_plane = shape.faces[0].size == 2;
  const auto linear = [](bool at_far_end, double place) { return at_far_end ? place : 1 - place; };
  if (shape.is_brick()) {
    const std::size_t n = type.integration_points == 8 ? 2 : 3;
    return linear(corner % 4 == 1 || corner % 4 == 2, gauss_point(point % n, n)) *
           linear(corner % 4 >= 2, gauss_point(point / n % n, n)) *
           (is_plane ? 1 : linear(corner >= 4, gauss_point(point / n / n, n)));
  }
  if (!is_plane && shape.corners == 4)
    return (corner == point ? 5 + 3 * std::sqrt(5.0) : 5 - std::sqrt(5.0)) / 20;
  const std::size_t in_triangle = is_plane ? corner : (3 - corner % 3) % 3;
  const double across = !shape.second_order ? 1.0 / 3 : in_triangle == point % 3 ? 2.0 / 3 : 1.0 / 6;
  return across * (is_plane ? 1
                            : linear(corner >= 3,
                                     shape.second_order ? gauss_point(point / 3, 3) : gauss_point(point, 2)));
}

}  // namespace

const CellShape* shape_of(int vtk_type) {
  const auto* const found = std::ranges::find(kShapes, vtk_type, &std::pair<int, CellShape>::first);
  return found == kShapes.end() ? nullptr : &found->second;
}

std::span<const ElementType> element_types() { return kElementTypes; }

const ElementType* solid_type(int vtk_type) {
  const auto* const found = std::ranges::find(kElementTypes, vtk_type, &ElementType::vtk_type);
  return found != kElementTypes.end() && found->name.starts_with("C3D") ? found : nullptr;
}

std::vector<double> extrapolation_weights(const ElementType& type) {
  const std::size_t corners = shape_of(type.vtk_type)->corners;
  std::vector<double> weights(corners * type.integration_points, 1.0);
  if (type.integration_points == 1) return weights;
  Eigen::MatrixXd functions(corners, type.integration_points);
  for (std::size_t i = 0; i < weights.size(); ++i)
    functions.data()[i] = shape_function(type, i % corners, i / corners);
  // Where there are fewer integration points than corners, slight regularisation picks the smoothest fit.
  constexpr double kRegularisation = 1e-9;
  Eigen::MatrixXd normal = functions * functions.transpose();
  normal.diagonal().array() += kRegularisation;
  Eigen::MatrixXd fit = normal.llt().solve(functions).transpose();
  fit.array().rowwise() /= fit.colwise().sum().array().eval();
  std::copy_n(fit.data(), weights.size(), weights.begin());
  return weights;
}

}  // namespace beadwise
