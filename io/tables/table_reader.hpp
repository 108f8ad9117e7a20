#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/tables/number_lines.hpp"

namespace beadwise {

/// Consecutive rows of a table, with their cells as text.
class RowBlock {
 public:
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::size_t line(std::size_t row) const { return rows_[row].line; }
  [[nodiscard]] std::size_t width(std::size_t row) const { return rows_[row].end - rows_[row].begin; }

  /// Empty past the end of the row.
  [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    const std::size_t index = rows_[row].begin + column;
    return {text_.data() + offsets_[index], offsets_[index + 1] - offsets_[index]};
  }

  [[nodiscard]] std::vector<std::string> cells(std::size_t row) const;

  void add_cell(std::string_view text);
  /// Closes the row that the last cells began. A row of empty cells is not kept.
  void end_row(std::size_t line);
  /// Removes the rows for whose index `unwanted` is true.
  void erase_rows(const std::function<bool(std::size_t)>& unwanted);
  /// Moves the finished rows out, and keeps the cells of an unfinished one.
  RowBlock take_rows();

 private:
  struct Row {
    std::size_t begin, end, line;
  };
  std::string text_;
  std::vector<std::uint32_t> offsets_{0};
  std::vector<Row> rows_;
  std::size_t open_row_ = 0;
};

/// Whether a row has two or more numbers, and more of them than other cells.
bool is_numeric_row(const RowBlock& rows, std::size_t row);

/// A whole file of readings with other lines between them, as instruments export it.
struct LooseTable {
  RowBlock rows;
  DecimalMark mark;  ///< The one that most of its numbers show.
};

/// The separator is the one that gives most rows of numbers. Refuses a file over 256 MiB.
LooseTable read_loose_table(const std::filesystem::path& path);

/// Streams a delimited text table in blocks, so that its length has no limit.
///
/// The separator (comma, semicolon, tab, bar or spaces) and the header row are those that `score` rates
/// highest among the first rows. What stands above the header is a title. Empty rows are passed over.
class TableReader {
 public:
  using HeaderScore = std::function<int(const std::vector<std::string>& cells)>;

  static constexpr std::size_t kMostTitleRows = 200;
  static constexpr std::size_t kMostRowBytes = std::size_t{1} << 20U;

  /// Of a workbook it reads `sheet`, or else the one whose header is rated highest.
  TableReader(const std::filesystem::path& path, const HeaderScore& score, const std::string& sheet = {});
  ~TableReader();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
  [[nodiscard]] std::size_t header_line() const { return header_line_; }

  /// The mark that the numbers of the first block show.
  [[nodiscard]] DecimalMark decimal_mark() const { return decimal_mark_; }

  /// The block that `next` will return first. Its caller may drop a row of units from it.
  RowBlock& first_block() { return first_block_; }

  /// The next rows below the header. False at the end of the file.
  bool next(RowBlock& block);

  /// Reads all that is left, in order, on all threads. Runs of plain numbers in `columns` go to `on_numbers`,
  /// and those that it declines and all other rows to `on_rows`.
  void read_numbers(std::span<const std::size_t> columns, DecimalMark mark,
                    const std::function<bool(const NumberBlock&)>& on_numbers,
                    const std::function<void(const RowBlock&)>& on_rows);

  /// The lines so far that were a "# " comment or the header again.
  [[nodiscard]] const std::vector<std::size_t>& skipped_lines() const { return skipped_lines_; }

 private:
  class Parser;
  friend LooseTable read_loose_table(const std::filesystem::path& path);
  struct Header;
  static Header find_header(std::string_view text, const HeaderScore& score, std::string_view separators);
  std::string choose_sheet(const HeaderScore& score, const std::string& wanted);
  std::string read_piece();
  RowBlock parse(std::string_view text, bool last);
  void check_rows(RowBlock& block);

  std::string name_;
  std::unique_ptr<Parser> parser_;
  std::function<bool(std::string&)> read_more_;
  bool finished_ = false;
  std::vector<std::string> header_;
  std::size_t header_line_ = 0;
  DecimalMark decimal_mark_ = DecimalMark::unknown;
  RowBlock first_block_;
  std::vector<std::size_t> skipped_lines_;
};

}  // namespace beadwise
