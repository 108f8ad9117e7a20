#pragma once

#include "part/mapping/printed_part.hpp"
#include "viz/vtk_field.hpp"

namespace beadwise {

/// The fill, bead direction, stiffness and strengths of each element. The part must outlive them.
std::vector<CellField> fields_of(const PrintedPart& part);

}  // namespace beadwise
