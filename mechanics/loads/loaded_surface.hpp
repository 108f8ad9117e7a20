#pragma once

#include "mechanics/loads/fe_model.hpp"
#include "mechanics/mesh/mesh_topology.hpp"

namespace beadwise {

/// Where a load case holds and loads a mesh.
struct LoadedSurface {
  /// By point: whether a support, nodal load or constraint acts on it. Other points carry no shear traction.
  std::vector<bool> acted_on;
  /// By point: whether it is held in any direction.
  std::vector<bool> held;
  /// By point: whether a support grips it in all directions, or a rigid attachment does.
  std::vector<bool> clamped;
  /// By cell: whether it touches a nodal load, a rigid attachment or a support that is no plane of symmetry.
  /// The model's stress is singular there, and grows as the mesh is refined.
  std::vector<bool> near_support;
  /// The load is given as forces, and not as displacements or temperatures.
  bool by_forces = false;
};

/// The topology's mesh need not be the model's own, but has its labels.
LoadedSurface loaded_surface(const MeshTopology& topology, const FeModel& model, const Loads& loads);

}  // namespace beadwise
