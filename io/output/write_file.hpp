#pragma once

#include <filesystem>
#include <string_view>

namespace beadwise {

/// Overwrites the file directly, with no temporary and no backup. This is for internal files: results for the
/// user go through `OutputFiles`.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace beadwise
