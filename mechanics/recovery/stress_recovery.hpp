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
  /// `cells` has an entry for each cell, or is empty. If `axes_of` is null, the stresses are in global axes.
  /// A cell's stresses must be either one value or those of its integration points in the order of CalculiX.
  /// Findings point to `where`.
  StressRecovery(const Mesh& mesh, std::vector<CellInfo> cells, AxesOfCell axes_of, Position where)
      : topology_(mesh), cells_(std::move(cells)), axes_of_(std::move(axes_of)), where_(std::move(where)) {}

  [[nodiscard]] const MeshTopology& topology() const { return topology_; }
  /// Call this once for each load case. `surface` is null if the supports and loads are not known. A mesh
  /// that cannot show the peak is reported for the first such load case only.
  void recover(LoadCase& load_case, const LoadedSurface* surface, std::vector<Finding>& findings);

 private:
  MeshTopology topology_;
  std::vector<CellInfo> cells_;
  AxesOfCell axes_of_;
  Position where_;
  bool reported_ = false;
};

}  // namespace beadwise
