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

/// The print or specimen label that a file is named after.
struct NameMatch {
  std::size_t label = 0;              ///< An index into the labels.
  std::optional<std::size_t> number;  ///< The specimen's number, as in "A3_2" or "specimen2_A3".
  std::string_view problem;           ///< Why there is no match; empty if there is one.
};

/// Finds the longest label whose words appear consecutively in the file's name. Each label is given as its
/// `name_words`, and must not be empty. A label that starts with a digit matches only the print's number, not
/// a specimen's. Dates in the name are ignored.
NameMatch match_name(const std::filesystem::path& file, const std::vector<std::vector<std::string>>& labels);

/// The files that a path stands for: those in a folder, those that a pattern with * matches, or itself.
/// Sorted by name, without hidden files.
std::vector<std::filesystem::path> files_at(const std::filesystem::path& path);

}  // namespace beadwise
