#pragma once

#include <filesystem>

#include "cases/session.hpp"
#include "envelope/bead_material.hpp"

namespace beadwise {

/// Adds the force along the path and the places beyond a limit, and writes toolpath.vtu if there is a
/// `folder`.
void report_forces(const Toolpath& path, const Model& model, const std::filesystem::path& folder,
                   Session& session, Report& report);

/// Adds each layer's strengths, those of its commonest beads. Returns the class of the weakest layer.
std::size_t report_layers(const Toolpath& path, std::span<const BeadMaterial> materials,
                          const std::filesystem::path& folder, Session& session, Report& report);

}  // namespace beadwise
