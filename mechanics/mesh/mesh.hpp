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

using Label = std::int64_t;

/// Points and cells, held by VTK, in the length unit of their file. Copies share their data.
class Mesh {
 public:
  Mesh();
  /// Shares a grid that was read.
  explicit Mesh(vtkUnstructuredGrid& grid);

  /// Each returns false, and adds nothing, if the label is taken. `add_cell` also does if a node is unknown.
  bool add_point(Label label, const Vector3& place);
  bool add_cell(Label label, int vtk_type, std::span<const Label> nodes);

  [[nodiscard]] std::size_t point_count() const;
  [[nodiscard]] std::size_t cell_count() const;
  [[nodiscard]] Vector3 point(std::size_t index) const;
  /// The place of a node that the mesh has.
  [[nodiscard]] Vector3 place_of(Label node) const;
  [[nodiscard]] Vector3 cell_centre(std::size_t cell) const;
  void cell_points(std::size_t cell, std::vector<std::size_t>& points) const;
  /// By point, whether a cell has it. With `counts`, only the cells that it accepts are looked at.
  [[nodiscard]] std::vector<bool> points_in_cells(
      const std::function<bool(std::size_t cell)>& counts = nullptr) const;

  /// The length of the diagonal of the box around its cells.
  [[nodiscard]] double diagonal() const;

  [[nodiscard]] int vtk_type(std::size_t cell) const;
  /// How many of a cell's first points are the corners of a solid; 0 for any other cell.
  [[nodiscard]] std::size_t corner_count(std::size_t cell) const;

  /// The solver's number, or the index for a mesh that has none.
  [[nodiscard]] Label point_label(std::size_t index) const;
  [[nodiscard]] Label cell_label(std::size_t index) const;
  [[nodiscard]] bool has_labels() const;
  [[nodiscard]] std::optional<std::size_t> find_point(Label label) const;
  [[nodiscard]] std::optional<std::size_t> find_cell(Label label) const;

  [[nodiscard]] vtkUnstructuredGrid& grid() const;

 private:
  struct Data;
  std::shared_ptr<Data> data_;
};

}  // namespace beadwise
