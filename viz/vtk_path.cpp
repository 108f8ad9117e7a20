#include "viz/vtk_path.hpp"

#include <vtkCellType.h>
#include <vtkUnstructuredGrid.h>

#include "viz/vtk_field.hpp"

namespace beadwise {

void write_toolpath(const Toolpath& path, std::span<const BeadForce> forces, PendingFile& file) {
  const Mesh mesh;
  vtkPoints& points = *mesh.grid().GetPoints();
  points.SetDataTypeToFloat();
  for (std::size_t i = 0; i < path.beads.size(); ++i) {
    const Extrusion& bead = path.beads[i];
    const double z = (bead.top - bead.height / 2) / kMillimetre;
    const bool continues = i > 0 && path.beads[i - 1].x1 == bead.x0 && path.beads[i - 1].y1 == bead.y0 &&
                           path.beads[i - 1].top == bead.top;
    if (!continues) points.InsertNextPoint(bead.x0 / kMillimetre, bead.y0 / kMillimetre, z);
    const vtkIdType end = points.InsertNextPoint(bead.x1 / kMillimetre, bead.y1 / kMillimetre, z);
    mesh.grid().InsertNextCell(VTK_LINE, 2, std::array{end - 1, end}.data());
  }
  std::vector<CellField> fields;
  const auto add = [&](const char* name, auto value) {
    fields.push_back({name, [&path, value](std::size_t i, std::size_t /*k*/) {
                        return static_cast<double>(value(path.beads[i], i));
                      }});
  };
  add("width_mm", [&](const Extrusion& bead, std::size_t) {
    return bead.width(path.summary.filament_area()) / kMillimetre;
  });
  add("height_mm", [](const Extrusion& bead, std::size_t) { return bead.height / kMillimetre; });
  add("speed_mm_s", [](const Extrusion& bead, std::size_t) { return bead.speed / kMillimetre; });
  add("temperature_C", [](const Extrusion& bead, std::size_t) { return bead.temperature - kZeroCelsius; });
  add("direction_deg", [](const Extrusion& bead, std::size_t) {
    return std::fmod(std::atan2(bead.y1 - bead.y0, bead.x1 - bead.x0) / kDegree + 360, 180);
  });
  add("layer", [](const Extrusion& bead, std::size_t) { return bead.layer + 1; });
  add("line", [](const Extrusion& bead, std::size_t) { return bead.line; });
  add("part", [&](const Extrusion& bead, std::size_t) { return path.summary.is_part(bead.role); });
  if (!forces.empty()) {
    const auto force = [&](std::size_t i) -> const BeadForce& { return forces[path.class_of[i]]; };
    add("force_N", [force](const Extrusion&, std::size_t i) { return force(i).force; });
    add("over_melt_limit", [force](const Extrusion&, std::size_t i) { return force(i).exceeds[0]; });
    add("over_drive_limit",
        [force](const Extrusion&, std::size_t i) { return force(i).exceeds[1] || force(i).exceeds[2]; });
    add("extrapolated", [force](const Extrusion&, std::size_t i) { return !force(i).outside.empty(); });
  }
  write_cell_fields(mesh, fields, file);
}

}  // namespace beadwise
