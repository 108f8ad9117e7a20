#pragma once

#include <filesystem>
#include <string_view>

namespace beadwise {

/// Writes in place, for files of the program's own. Results for the user go through `OutputFiles`.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace beadwise
