#pragma once

#include <span>

#include "io/output/output_files.hpp"
#include "part/toolpath/path_force.hpp"

namespace beadwise {

/// Writes the beads as lines in mm, with their settings and, unless `forces` is empty, those.
void write_toolpath(const Toolpath& path, std::span<const BeadForce> forces, PendingFile& file);

}  // namespace beadwise
