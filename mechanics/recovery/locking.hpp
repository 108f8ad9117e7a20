#pragma once

#include <optional>

#include "mechanics/loads/fe_model.hpp"
#include "mechanics/recovery/corner_stresses.hpp"

/// First-order elements cannot bend without a strain that is not there in truth, and so are too stiff. Those
/// that are fully integrated shear, and reduced bricks work against their hourglass control.
namespace beadwise {

/// The share by which a cell is too stiff under these stresses at its corners: its parasitic strain energy
/// over the true one. `frame` holds the axes of the stresses, if they are known.
double locking_error(const MeshTopology& topology, std::size_t cell, Formulation formulation,
                     const CornerStresses::Values& stresses, const std::optional<Axes>& frame);

/// The cell's length over the thickness of a wall that would have its stresses in pure bending.
double length_over_wall(const MeshTopology& topology, std::size_t cell,
                        const CornerStresses::Values& stresses);

/// How many times too high a buckling factor of this mesh may be; 1 if none of its elements is fully
/// integrated and of first order.
double buckling_overestimate(const FeModel& model);

}  // namespace beadwise
