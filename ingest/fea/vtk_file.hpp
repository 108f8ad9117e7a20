#pragma once

#include <filesystem>

#include "mechanics/mesh/mesh.hpp"

namespace beadwise {

/// Reads a `.vtu` or legacy `.vtk` file with all its arrays, in the file's units. Any error or warning from
/// VTK's reader refuses the file, because VTK would go on with made-up values.
///
/// For the length of the call, VTK's process-wide output window is replaced. Calls therefore take turns, and
/// a VTK message from another thread in that time is taken for a fault of the file.
Mesh read_vtk_mesh(const std::filesystem::path& path);

}  // namespace beadwise
