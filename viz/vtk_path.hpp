#pragma once

#include <span>

#include "io/output/output_files.hpp"
#include "part/toolpath/path_force.hpp"

namespace beadwise {

/// Writes the beads as the lines of a `.vtu`, in mm, with their print settings. Unless `forces` is empty, it
/// adds the predicted force and the exceeded feed limits. `forces` is indexed by `path.class_of`, not by
/// bead.
void write_toolpath(const Toolpath& path, std::span<const BeadForce> forces, PendingFile& file);

}  // namespace beadwise
