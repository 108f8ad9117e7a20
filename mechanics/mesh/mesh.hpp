#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "mechanics/axes.hpp"

class vtkUnstructuredGrid;

namespace beadwise {

/// The number that a solver's files give to a node or an element. It is not an index into the mesh.
using Label = std::int64_t;

/// Points and cells, held by VTK, in the length unit of their file. Copies share their data, so adding to a
/// copy changes the original too.
class Mesh {
 public:
  Mesh();
  /// Wraps an existing grid without copying it. Such a mesh has no labels.
  explicit Mesh(vtkUnstructuredGrid& grid);

  /// Each returns false, and adds nothing, if the label is already in use. So does `add_cell` if a node is
  /// unknown.
  bool add_point(Label label, const Vector3& position);
  bool add_cell(Label label, int vtk_type, std::span<const Label> nodes);

  [[nodiscard]] std::size_t point_count() const;
  [[nodiscard]] std::size_t cell_count() const;
  [[nodiscard]] Vector3 point(std::size_t index) const;
  /// The coordinates of the node with this label, which must exist.
  [[nodiscard]] Vector3 position_of(Label node) const;
  [[nodiscard]] Vector3 cell_centre(std::size_t cell) const;
  /// Replaces the contents of `points` with the indices of the cell's points.
  void cell_points(std::size_t cell, std::vector<std::size_t>& points) const;
  /// For each point, whether it belongs to a cell. With `include`, only the cells that it accepts count.
  [[nodiscard]] std::vector<bool> points_in_cells(
      const std::function<bool(std::size_t cell)>& include = nullptr) const;

  /// The length of the diagonal of the bounding box of the cells.
  [[nodiscard]] double diagonal() const;

  [[nodiscard]] int vtk_type(std::size_t cell) const;
  /// The number of corners of a tetrahedron, wedge or hexahedron, which are the cell's first points; 0 for
  /// any other cell.
  [[nodiscard]] std::size_t corner_count(std::size_t cell) const;

  /// The solver's label for a point or cell, or the index itself if the mesh has no labels.
  [[nodiscard]] Label point_label(std::size_t index) const;
  [[nodiscard]] Label cell_label(std::size_t index) const;
  [[nodiscard]] bool has_labels() const;
  /// The index for a label; empty if the label is unknown or the mesh has no labels.
  [[nodiscard]] std::optional<std::size_t> find_point(Label label) const;
  [[nodiscard]] std::optional<std::size_t> find_cell(Label label) const;

  [[nodiscard]] vtkUnstructuredGrid& grid() const;

 private:
  struct Data;
  std::shared_ptr<Data> data_;
};

}  // namespace beadwise
