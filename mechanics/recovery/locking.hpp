#pragma once

#include <optional>

#include "mechanics/loads/fe_model.hpp"
#include "mechanics/recovery/corner_stresses.hpp"

/// Estimates of locking. First-order elements cannot bend without a spurious (parasitic) strain, and so are
/// too stiff: fully integrated ones shear, and reduced bricks work against their hourglass control.
/// docs/theory.md, "Stress at the surface", gives the formula.
namespace beadwise {

/// The share by which a cell is too stiff under these stresses at its corners: its parasitic strain energy
/// over the true one. `frame` holds the axes of the stresses, if they are known.
double locking_error(const MeshTopology& topology, std::size_t cell, Formulation formulation,
                     const CornerStresses::Values& stresses, const std::optional<Axes>& frame);

/// The cell's length divided by the thickness of a wall that would have these stresses in pure bending.
double length_over_wall_thickness(const MeshTopology& topology, std::size_t cell,
                                  const CornerStresses::Values& stresses);

/// How many times too high a buckling factor of this mesh may be; 1 if it has no fully integrated first-order
/// element.
double buckling_overestimate(const FeModel& model);

}  // namespace beadwise
