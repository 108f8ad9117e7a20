#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace beadwise {

struct Sheet {
  std::string name;
  std::string text;  ///< Comma-separated, with a line for each row. A formula gives its saved result.
};

/// Whether the file is a zip archive, as an .xlsx workbook is. A pipe never counts as one.
bool is_workbook(const std::filesystem::path& path);

/// The sheets of an .xlsx workbook that are not empty. Numbers have the 15 digits that Excel shows, and no
/// cell format is applied. A cell merged downward is repeated in each of its rows. Refuses a workbook that
/// unpacks to over 256 MiB.
std::vector<Sheet> read_workbook(const std::filesystem::path& path);

}  // namespace beadwise
