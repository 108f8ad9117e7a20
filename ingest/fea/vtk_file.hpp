#pragma once

#include <filesystem>

#include "mechanics/mesh/mesh.hpp"

namespace beadwise {

/// A `.vtu` or legacy `.vtk` file with all its arrays. Whatever VTK complains of is an error, because it goes
/// on with made-up values.
Mesh read_vtk_mesh(const std::filesystem::path& path);

}  // namespace beadwise
