#pragma once

#include <filesystem>
#include <functional>
#include <numbers>
#include <string>
#include <vector>

#include "materials/records/gcode.hpp"

namespace beadwise {

/// Streams the beads of a text G-code file to `sink`, in bounded memory. Arcs come as chords of 3° or 0.2 mm.
GcodeSummary read_gcode(const std::filesystem::path& path, const std::function<void(const Extrusion&)>& sink);

/// Reads all beads into memory. Refuses a file of over 50 million beads, and one that prints no part.
Gcode read_gcode(const std::filesystem::path& path);

}  // namespace beadwise
