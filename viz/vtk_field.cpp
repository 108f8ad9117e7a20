#include "viz/vtk_field.hpp"

#include <fmt/core.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkTypeInt32Array.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLUnstructuredGridWriter.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "viz/svg.hpp"
#include "viz/vtk_text.hpp"

namespace beadwise {
namespace {

/// Adds an array of `count` values. `value(i)` is called from several threads at once.
template <class Array, class Value>
void add_array(vtkFieldData& data, const char* name, std::size_t count, const Value& value) {
  vtkNew<Array> array;
  array->SetName(name);
  array->SetNumberOfValues(static_cast<vtkIdType>(count));
  auto* values = array->GetPointer(0);
  parallel_chunks(count, 65'536, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) values[i] = static_cast<typename Array::ValueType>(value(i));
  });
  data.AddArray(array);
}

/// Stores a line of text as the name of a dummy field array, because meshio cannot open a file with arrays of
/// text.
void add_caption(vtkDataSet& data, const std::string& text) {
  add_array<vtkUnsignedCharArray>(*data.GetFieldData(), escape_markup(text).c_str(), 1,
                                  [](std::size_t /*i*/) { return 1; });
}

/// Adds an array of `count` tuples of `width` components, from `value(tuple, component)`.
template <class Value>
vtkDataArray& add_components(vtkFieldData& data, const std::string& name, std::size_t count,
                             std::size_t width, const Value& value) {
  add_array<vtkFloatArray>(data, name.c_str(), count * width,
                           [&](std::size_t i) { return value(i / width, i % width); });
  vtkDataArray& array = *data.GetArray(name.c_str());
  array.SetNumberOfComponents(static_cast<int>(width));
  return array;
}

/// Adds the array "displacement", of the load case with the largest displacement. If there are several load
/// cases, each also gets an array under its name.
void add_displacements(const FieldCheck& check, vtkUnstructuredGrid& grid) {
  const auto add = [&](const std::string& name, const CaseSummary& summary) {
    add_components(*grid.GetPointData(), name, summary.displacements.size(), 3,
                   [&](std::size_t point, std::size_t k) {
                     return summary.displacements[point][static_cast<Eigen::Index>(k)];
                   });
  };
  const CaseSummary* largest = nullptr;
  for (std::size_t i = 0; i < check.cases().size(); ++i) {
    const CaseSummary& summary = check.cases()[i];
    if (summary.displacements.size() != check.mesh().point_count()) continue;
    if (largest == nullptr || summary.largest_displacement > largest->largest_displacement)
      largest = &summary;
    if (check.cases().size() > 1)
      add(escape_markup(fmt::format("displacement {}: {}", i, check.case_names()[i])), summary);
  }
  if (largest == nullptr) return;
  add("displacement", *largest);
  grid.GetPointData()->SetActiveVectors("displacement");
}

void write_grid(vtkUnstructuredGrid& grid, std::span<const CellField> fields, PendingFile& file) {
  const auto cells = static_cast<std::size_t>(grid.GetNumberOfCells());
  for (const CellField& field : fields)
    add_components(*grid.GetCellData(), field.name, cells, field.components, field.value);
  vtkNew<vtkXMLUnstructuredGridWriter> writer;
  // Raw data is smaller than base64, but meshio swaps raw arrays whose offsets are in the ratio 3 to 4. That
  // can happen with few cells or with fields of equal size, so only a large grid without further fields is
  // raw.
  constexpr std::size_t kMostCellsInBase64 = 10'000;
  write_vtk(*writer, grid, cells > kMostCellsInBase64 && fields.empty(), file);
}

}  // namespace

void write_cell_fields(const Mesh& mesh, std::span<const CellField> fields, PendingFile& file) {
  vtkNew<vtkUnstructuredGrid> grid;
  grid->CopyStructure(&mesh.grid());
  write_grid(*grid, fields, file);
}

void write_checked_field(const FieldCheck& check, std::string_view criterion_name, Frame frame,
                         PendingFile& file, std::span<const CellField> more) {
  vtkNew<vtkUnstructuredGrid> grid;
  grid->CopyStructure(&check.mesh().grid());
  vtkDataSetAttributes& data =
      check.at_points() ? *static_cast<vtkDataSetAttributes*>(grid->GetPointData()) : *grid->GetCellData();
  const std::vector<PlaceVerdict>& places = check.places();
  const std::size_t count = places.size();
  add_array<vtkDoubleArray>(data, "reserve_factor", count, [&](std::size_t i) {
    return std::min(places[i].verdict.reserve(), kLargestReserve);
  });
  add_array<vtkDoubleArray>(data, "failure_index", count,
                            [&](std::size_t i) { return places[i].verdict.index; });
  add_array<vtkUnsignedCharArray>(data, "mode", count, [&](std::size_t i) { return places[i].verdict.mode; });
  add_array<vtkUnsignedCharArray>(data, "assumed", count, [&](std::size_t i) {
    return places[i].verdict.provenance == Provenance::assumed;
  });
  add_array<vtkTypeInt32Array>(data, "load_case", count, [&](std::size_t i) { return places[i].load_case; });
  if (check.mesh().has_labels()) {
    add_array<vtkTypeInt64Array>(data, std::string(check.place_noun()).c_str(), count,
                                 [&](std::size_t i) { return check.label(i); });
  }
  vtkDataArray& stress = add_components(data, "stress", count, 6, [&](std::size_t i, std::size_t k) {
    return check.stresses()[i][k] / kMegapascal;
  });
  constexpr std::array<const char*, 6> kGlobalNames{"XX", "YY", "ZZ", "XY", "YZ", "XZ"};
  for (std::size_t k = 0; k < kGlobalNames.size(); ++k)
    stress.SetComponentName(static_cast<vtkIdType>(k),
                            frame == Frame::global ? kGlobalNames.at(k) : kComponentNames.at(k).data());
  add_caption(*grid, fmt::format("stress: MPa, in {} axes", frame == Frame::global ? "global" : "material"));
  add_displacements(check, *grid);
  data.SetActiveScalars("failure_index");
  add_caption(*grid, "material: " + check.card().name);
  add_caption(*grid, "basis: " + describe_basis(check.card()));
  add_caption(*grid, "criterion: " + std::string(criterion_name));
  for (std::size_t i = 0; i < kModeNames.size(); ++i)
    add_caption(*grid, fmt::format("mode {}: {}", i, kModeNames.at(i)));
  for (std::size_t i = 0; i < check.case_names().size(); ++i)
    add_caption(*grid, fmt::format("load_case {}: {}", i, check.case_names()[i]));

  write_grid(*grid, more, file);
}

}  // namespace beadwise
