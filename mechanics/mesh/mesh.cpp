#include "mechanics/mesh/mesh.hpp"

#include <vtkBoundingBox.h>
#include <vtkNew.h>
#include <vtkPoints.h>
#include <vtkSmartPointer.h>
#include <vtkUnstructuredGrid.h>

#include <unordered_map>

namespace beadwise {
namespace {

/// Maps between labels and indices. Labels that count up from the first, as most do, need no hash table.
class Labels {
 public:
  bool add(Label label) {
    if (find(label)) return false;
    if (!labels_.empty() && label - labels_.front() != static_cast<Label>(labels_.size()))
      out_of_sequence_[label] = labels_.size();
    labels_.push_back(label);
    return true;
  }

  [[nodiscard]] std::optional<std::size_t> find(Label label) const {
    if (labels_.empty()) return std::nullopt;
    const auto guess = static_cast<std::size_t>(label - labels_.front());
    if (guess < labels_.size() && labels_[guess] == label) return guess;
    const auto found = out_of_sequence_.find(label);
    return found == out_of_sequence_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] bool empty() const { return labels_.empty(); }
  [[nodiscard]] Label at(std::size_t index) const {
    return empty() ? static_cast<Label>(index) : labels_[index];
  }

 private:
  std::vector<Label> labels_;
  std::unordered_map<Label, std::size_t> out_of_sequence_;
};

vtkIdType id(std::size_t index) { return static_cast<vtkIdType>(index); }

}  // namespace

struct Mesh::Data {
  vtkSmartPointer<vtkUnstructuredGrid> grid;
  Labels points;
  Labels cells;
};

Mesh::Mesh() : data_(std::make_shared<Data>(Data{vtkSmartPointer<vtkUnstructuredGrid>::New()})) {
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  data_->grid->SetPoints(points);
  data_->grid->Allocate();
}

Mesh::Mesh(vtkUnstructuredGrid& grid) : data_(std::make_shared<Data>(Data{&grid})) {}

bool Mesh::add_point(Label label, const Vector3& position) {
  if (!data_->points.add(label)) return false;
  grid().GetPoints()->InsertNextPoint(position.data());
  return true;
}

bool Mesh::add_cell(Label label, int vtk_type, std::span<const Label> nodes) {
  constexpr std::size_t kMostNodes = 27;  // A triquadratic hexahedron.
  std::array<vtkIdType, kMostNodes> points{};
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    const auto point = find_point(nodes[k]);
    if (!point) return false;
    points.at(k) = id(*point);
  }
  if (!data_->cells.add(label)) return false;
  grid().InsertNextCell(vtk_type, id(nodes.size()), points.data());
  return true;
}

std::size_t Mesh::point_count() const { return static_cast<std::size_t>(grid().GetNumberOfPoints()); }
std::size_t Mesh::cell_count() const { return static_cast<std::size_t>(grid().GetNumberOfCells()); }

Vector3 Mesh::point(std::size_t index) const {
  Vector3 position = Vector3::Zero();
  grid().GetPoint(id(index), position.data());
  return position;
}

Vector3 Mesh::position_of(Label node) const { return point(*find_point(node)); }

Vector3 Mesh::cell_centre(std::size_t cell) const {
  std::vector<std::size_t> points;
  cell_points(cell, points);
  Vector3 centre = Vector3::Zero();
  for (const std::size_t index : points) {
    const Vector3 position = point(index);
    centre += position / static_cast<double>(points.size());
  }
  return centre;
}

void Mesh::cell_points(std::size_t cell, std::vector<std::size_t>& points) const {
  thread_local const vtkNew<vtkIdList> list;
  grid().GetCellPoints(id(cell), list);
  points.assign(list->begin(), list->end());
}

std::vector<bool> Mesh::points_in_cells(const std::function<bool(std::size_t cell)>& include) const {
  std::vector<bool> marks(point_count());
  std::vector<std::size_t> points;
  for (std::size_t cell = 0; cell < cell_count(); ++cell) {
    if (include && !include(cell)) continue;
    cell_points(cell, points);
    for (const std::size_t index : points) marks[index] = true;
  }
  return marks;
}

double Mesh::diagonal() const {
  vtkBoundingBox box;
  const std::vector<bool> in_cell = points_in_cells();
  for (std::size_t index = 0; index < in_cell.size(); ++index) {
    if (in_cell[index]) box.AddPoint(point(index).data());
  }
  return box.GetDiagonalLength();
}

int Mesh::vtk_type(std::size_t cell) const { return grid().GetCellType(id(cell)); }

std::size_t Mesh::corner_count(std::size_t cell) const {
  switch (vtk_type(cell)) {
    case VTK_TETRA:
    case VTK_QUADRATIC_TETRA:
      return 4;
    case VTK_WEDGE:
    case VTK_QUADRATIC_WEDGE:
      return 6;
    case VTK_HEXAHEDRON:
    case VTK_QUADRATIC_HEXAHEDRON:
      return 8;
    default:
      return 0;
  }
}

Label Mesh::point_label(std::size_t index) const { return data_->points.at(index); }
Label Mesh::cell_label(std::size_t index) const { return data_->cells.at(index); }
bool Mesh::has_labels() const { return !data_->cells.empty(); }
std::optional<std::size_t> Mesh::find_point(Label label) const { return data_->points.find(label); }
std::optional<std::size_t> Mesh::find_cell(Label label) const { return data_->cells.find(label); }
vtkUnstructuredGrid& Mesh::grid() const { return *data_->grid; }

}  // namespace beadwise
