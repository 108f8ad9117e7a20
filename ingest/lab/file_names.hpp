#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

/// The runs of letters and of digits in a name, without case and leading zeros: "Run_07b" gives run, 7, b.
std::vector<std::string> name_words(std::string_view name);

/// Which label a file is named after.
struct NameMatch {
  std::size_t label = 0;
  std::optional<std::size_t> number;  ///< The specimen's, as in "A3_2" or "specimen2_A3".
  std::string_view problem;           ///< Why there is no match; empty if there is one.
};

/// The longest label whose words stand together in the file's name. A label that starts with a digit must be
/// the print's number, and no specimen's. Dates in the name are passed over.
NameMatch match_name(const std::filesystem::path& file, const std::vector<std::vector<std::string>>& labels);

/// The files that a path stands for: those in a folder, those that a pattern with * matches, or itself.
/// Sorted by name, without hidden files.
std::vector<std::filesystem::path> files_at(const std::filesystem::path& path);

}  // namespace beadwise
