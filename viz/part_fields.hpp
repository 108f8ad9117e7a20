#pragma once

#include "part/mapping/printed_part.hpp"
#include "viz/vtk_field.hpp"

namespace beadwise {

/// The fill, bead direction, layer time, stiffness and strengths of each element, as fields for a VTK file.
/// They refer to `part`, which must outlive them.
std::vector<CellField> fields_of(const PrintedPart& part);

}  // namespace beadwise
