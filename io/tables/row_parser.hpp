#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "io/tables/row_block.hpp"

struct csv_parser;

namespace beadwise {

/// Splits delimited text into rows with libcsv, and tracks the line on which each row starts. Cells may be
/// quoted, and are trimmed. If the separator is a space, a run of spaces counts as one.
class RowParser {
 public:
  explicit RowParser(char separator);
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser();

  /// The rows that the next piece of text completes. A piece may end anywhere; `last` marks the end of the
  /// file.
  RowBlock parse(std::string_view text, bool last);

  /// Whether the text so far ended with a complete row.
  [[nodiscard]] bool between_rows() const;
  /// Counts lines that the caller has read by other means. Call it only between rows.
  void skip_lines(std::size_t count) { row_line_ += count; }

  [[nodiscard]] char separator() const { return separator_; }
  /// The line on which the unfinished row starts.
  [[nodiscard]] std::size_t row_line() const { return row_line_; }
  /// The length of the latest pieces in which no row ended: a lower bound on that of the unfinished row.
  [[nodiscard]] std::size_t bytes_in_row() const { return bytes_in_row_; }

  /// The line of a quote that seems not to be closed, or 0 if there is none. The sign is a quoted cell that
  /// holds a line end and as many separators as a row of `columns` cells has, and at least two.
  [[nodiscard]] std::size_t unclosed_quote_line(std::size_t columns) const;

 private:
  static void on_cell(void* data, std::size_t size, void* self);
  static void on_row(int terminator, void* self);
  void note_multiline_cell(std::string_view text);

  std::unique_ptr<csv_parser> state_;
  char separator_;
  RowBlock rows_;
  std::size_t row_line_ = 1;
  std::size_t lines_in_row_ = 0;  ///< Line ends inside the quoted cells of the unfinished row.
  std::size_t bytes_in_row_ = 0;
  std::size_t most_quoted_separators_ = 0;  ///< The most separators in any cell of several lines.
  std::size_t most_quoted_separators_line_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace beadwise
