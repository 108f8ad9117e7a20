#pragma once

#include "mechanics/loads/fe_model.hpp"
#include "mechanics/mesh/mesh_topology.hpp"

namespace beadwise {

/// Where a load case supports and loads a mesh.
struct LoadedSurface {
  /// For each point, whether a support, nodal load or constraint acts on it. Other points of the surface
  /// carry no shear traction.
  std::vector<bool> acted_on;
  /// For each point, whether its displacement is prescribed in any direction.
  std::vector<bool> held;
  /// For each point, whether it is fixed in all three directions (other than by planes of symmetry), or
  /// belongs to a rigid body, coupling or MPC.
  std::vector<bool> clamped;
  /// For each cell, whether it touches a nodal load, a constraint other than a tie or contact, or a support
  /// that is not a plane of symmetry. The model's stress is singular there, and grows as the mesh is refined.
  std::vector<bool> near_support;
  /// Whether the load is given as forces only, without prescribed motions or changes of temperature.
  bool by_forces = false;
};

/// The mesh of `topology` may be another one than the model's, such as that of a result file, but must have
/// the same labels.
LoadedSurface loaded_surface(const MeshTopology& topology, const FeModel& model, const Loads& loads);

}  // namespace beadwise
