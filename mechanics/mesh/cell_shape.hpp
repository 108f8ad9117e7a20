#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace beadwise {

/// A face of a solid cell, or an edge of a plane one.
struct CellFace {
  static constexpr std::uint8_t kNone = 255;

  std::uint8_t size;  ///< The number of corners.
  std::array<std::uint8_t, 4> corners;
  /// The face across the cell, if there is one. An edge joins its corner k to this face's corner k.
  std::uint8_t opposite = kNone;
};

/// The corners and faces of a cell. Corners are numbered as in VTK, and faces as in CalculiX.
struct CellShape {
  std::size_t corners;
  std::span<const CellFace> faces;
  bool second_order = false;

  /// Whether the cell is a hexahedron or a quadrilateral.
  [[nodiscard]] bool is_brick() const { return faces.back().opposite != CellFace::kNone; }
};

/// The shape of a VTK cell type, or null if the type is not supported.
const CellShape* shape_of(int vtk_type);

/// How an element type of CalculiX behaves in bending.
enum class Formulation : std::uint8_t {
  accurate,  ///< Second order, or with incompatible modes.
  reduced,   ///< One integration point, which cannot represent bending within the element.
  locking,   ///< First order and fully integrated: too stiff, with stresses that are too low.
};

/// An element type of CalculiX, such as C3D8.
struct ElementType {
  std::string_view name;
  int vtk_type;
  std::size_t nodes;
  std::size_t integration_points;
  Formulation formulation = Formulation::accurate;
};

/// The solid and plane elements that can be checked.
std::span<const ElementType> element_types();
/// The standard solid element for a VTK cell type, such as C3D8 for a hexahedron; null if there is none.
const ElementType* solid_type(int vtk_type);

/// Reorders the nodes of a cell from the order of CalculiX into that of VTK, or back. `vtk_type` must be one
/// that `shape_of` knows.
template <class Node>
void swap_node_order(std::vector<Node>& nodes, int vtk_type) {
  // The two orders differ only for wedges, whose triangles they number in opposite senses.
  constexpr std::array<std::array<std::size_t, 2>, 5> kSwaps{{{1, 2}, {4, 5}, {6, 8}, {9, 11}, {13, 14}}};
  if (shape_of(vtk_type)->faces.size() != 5) return;
  for (const auto& [first, second] : kSwaps) {
    if (second < nodes.size()) std::swap(nodes[first], nodes[second]);
  }
}

/// The matrix that extrapolates from integration points to corners, stored with a row for each corner. It is
/// the least-squares fit of the first-order shape functions.
std::vector<double> extrapolation_weights(const ElementType& type);

}  // namespace beadwise
