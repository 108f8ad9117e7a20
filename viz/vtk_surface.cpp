#include "viz/vtk_surface.hpp"

#include <vtkCellArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkXMLPolyDataWriter.h>

#include "viz/vtk_text.hpp"

namespace beadwise {

std::string surface_vtp(const Surface& surface, const Card& card) {
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  for (const auto& [x, y, z] : surface.points)
    points->InsertNextPoint(x / kMegapascal, y / kMegapascal, z / kMegapascal);
  vtkNew<vtkCellArray> triangles;
  triangles->Use32BitStorage();
  for (const auto& triangle : surface.triangles) {
    triangles->InsertNextCell(3);
    for (const std::size_t corner : triangle) triangles->InsertCellPoint(static_cast<vtkIdType>(corner));
  }
  vtkNew<vtkUnsignedCharArray> modes;
  vtkNew<vtkUnsignedCharArray> assumed;
  modes->SetName("mode");
  assumed->SetName("assumed");
  for (const Verdict& verdict : surface.verdicts) {
    modes->InsertNextValue(static_cast<unsigned char>(verdict.mode));
    assumed->InsertNextValue(verdict.provenance == Provenance::assumed ? 1 : 0);
  }

  vtkNew<vtkPolyData> data;
  data->SetPoints(points);
  data->SetPolys(triangles);
  data->GetPointData()->SetScalars(modes);
  data->GetPointData()->AddArray(assumed);
  // ParaView takes the titles of its axes from field arrays of these names.
  constexpr std::array kTitles{"AxisTitleForX", "AxisTitleForY", "AxisTitleForZ"};
  for (std::size_t k = 0; k < 3; ++k) {
    const std::string name(kComponentNames.at(surface.components.at(k)));
    annotate(*data, kTitles.at(k), {name + " [MPa]"});
    points->GetData()->SetComponentName(static_cast<vtkIdType>(k), (name + " [MPa]").c_str());
  }
  annotate(*data, "units", {"MPa"});
  annotate(*data, "material", {one_line(card.name)});
  annotate(*data, "basis", {describe_basis(card)});
  annotate(*data, "mode_names", {kModeNames.begin(), kModeNames.end()});

  vtkNew<vtkXMLPolyDataWriter> writer;
  writer->SetDataModeToBinary();
  writer->SetCompressorTypeToNone();
  return vtk_text(*writer, *data);
}

}  // namespace beadwise
