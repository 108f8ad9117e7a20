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
  std::optional<std::size_t> label;
  std::size_t number = 0;  ///< The one that ends the name after the label, as in "A3_specimen_2"; else 0.
  bool ambiguous = false;
};

/// The longest label whose words stand together in the file's name. If others are as long, the name is
/// ambiguous, unless one is followed by a last number that the others would be. Dates in the name are passed
/// over.
NameMatch match_name(const std::filesystem::path& file, const std::vector<std::vector<std::string>>& labels);

/// The files that a path stands for: those in a folder, those that a pattern with * matches, or itself.
/// Sorted by name, without hidden files.
std::vector<std::filesystem::path> files_at(const std::filesystem::path& path);

}  // namespace beadwise
