#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/parallel.hpp"
#include "io/output/output_files.hpp"
#include "io/tables/column_table.hpp"
#include "io/tables/csv_text.hpp"

namespace beadwise {

/// A CSV line with the table's headers and then the `added` ones. An input header that equals an added one
/// gets the prefix "input_".
std::string extended_header(const ColumnTable& table, const std::vector<std::string>& added);

/// Starts an output row with the cells of an input row.
void echo_row(const ColumnTable& table, const RowBlock& block, std::size_t row, CsvText& csv);

/// Streams a table to `file` with columns added, on all threads, and returns the number of rows.
///
/// `extend(block, row, row_in_table, csv, tally)` appends the new cells of one row, and must be thread-safe.
/// Each task accumulates into a separate `Tally`, and `merge` receives the tallies in the order of the file.
template <class Tally, class Extend, class Merge>
std::size_t extend_table(ColumnTable& table, const std::vector<std::string>& added, PendingFile& file,
                         const Extend& extend, const Merge& merge) {
  constexpr std::size_t kRowsPerTask = 512;
  file.append(extended_header(table, added));
  std::size_t rows = 0;
  RowBlock block;
  table.next(block);
  while (block.size() > 0) {
    std::vector<std::pair<CsvText, Tally>> parts((block.size() + kRowsPerTask - 1) / kRowsPerTask);
    RowBlock following;
    // One task reads ahead while the others work on this block.
    parallel_for(parts.size() + 1, [&](std::size_t task) {
      if (task == 0) {
        table.next(following);
        return;
      }
      auto& [csv, tally] = parts[task - 1];
      for (std::size_t row = (task - 1) * kRowsPerTask; row < std::min(block.size(), task * kRowsPerTask);
           ++row) {
        echo_row(table, block, row, csv);
        extend(block, row, rows + row, csv, tally);
        csv.end_row();
      }
    });
    for (const auto& [csv, tally] : parts) {
      file.append(csv.str());
      merge(tally);
    }
    rows += block.size();
    block = std::move(following);
  }
  return rows;
}

}  // namespace beadwise
