#pragma once

#include <filesystem>
#include <functional>
#include <numbers>
#include <string>
#include <vector>

#include "materials/records/gcode.hpp"

namespace beadwise {

/// Streams the beads of a text G-code file to `sink`, in bounded memory. Arcs are split into chords of at
/// most 3° or 0.2 mm, whichever is longer. Refuses binary G-code, volumetric E and splines.
GcodeSummary read_gcode(const std::filesystem::path& path, const std::function<void(const Extrusion&)>& sink);

/// Reads all beads into memory. Refuses a file of over 50 million beads, and one that prints no part.
Gcode read_gcode(const std::filesystem::path& path);

}  // namespace beadwise
