#pragma once

#include "core/error.hpp"
#include "mechanics/loads/load_case.hpp"
#include "mechanics/loads/loaded_surface.hpp"

namespace beadwise {

/// Adds to a load case the stresses that its integration points, cell values or nodal averages leave out:
/// those at the surface, where bending peaks, and the shear in the middle of a wall that is few elements
/// thick. It also gives the load case its error bounds, and reports a mesh that cannot show the peak.
/// docs/theory.md has the method.
class StressRecovery {
 public:
  /// `cells` has an entry for each cell, or none. Without `axes_of` the stresses
  /// are global. The stresses of a cell must be its integration points in the order of CalculiX, or one
  /// value.
  StressRecovery(const Mesh& mesh, std::vector<CellInfo> cells, AxesOfCell axes_of, Position where)
      : topology_(mesh), cells_(std::move(cells)), axes_of_(std::move(axes_of)), where_(std::move(where)) {}

  [[nodiscard]] const MeshTopology& topology() const { return topology_; }
  /// `surface` is null if the supports and loads are not known.
  void recover(LoadCase& load_case, const LoadedSurface* surface, std::vector<Finding>& findings);

 private:
  MeshTopology topology_;
  std::vector<CellInfo> cells_;
  AxesOfCell axes_of_;
  Position where_;
  bool reported_ = false;
};

}  // namespace beadwise
