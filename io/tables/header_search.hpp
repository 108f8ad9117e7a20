#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

/// Rates a row as the header of the wanted table. Higher is better; 0 means that no cell is recognised.
using HeaderScore = std::function<int(const std::vector<std::string>& cells)>;

struct HeaderRow {
  int score = -1;  ///< Negative if the text has no rows.
  char separator = ',';
  std::vector<std::string> cells;
  std::size_t line = 0;
};

/// The row and the separator, of those in `separators`, that `score` rates highest. If it recognises no row,
/// the widest is taken. Only the first 200 rows, within the first 64 KiB, are searched.
HeaderRow find_header(std::string_view text, const HeaderScore& score, std::string_view separators);

/// The sheet named `wanted` as comma-separated text or, if `wanted` is empty, the sheet whose header `score`
/// rates highest. Refuses a workbook in which another sheet is rated nearly as high.
std::string read_table_sheet(const std::filesystem::path& workbook, const HeaderScore& score,
                             const std::string& wanted);

}  // namespace beadwise
