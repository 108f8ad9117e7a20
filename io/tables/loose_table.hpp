#pragma once

#include <cstddef>
#include <filesystem>

#include "core/number.hpp"
#include "io/tables/row_block.hpp"

namespace beadwise {

/// Whether a row has two or more numbers, and more numbers than cells of other text.
bool is_numeric_row(const RowBlock& rows, std::size_t row);

/// A whole file of readings with other lines between them, as instruments export it.
struct LooseTable {
  RowBlock rows;
  DecimalMark mark;  ///< The decimal mark that most of its numbers show.
};

/// Reads a text file, or all sheets of a workbook one after another. The separator is the one that gives the
/// most rows of numbers. Refuses a file over 256 MiB.
LooseTable read_loose_table(const std::filesystem::path& path);

}  // namespace beadwise
