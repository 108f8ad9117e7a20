#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

/// Consecutive rows of a table, with their cells as text.
class RowBlock {
 public:
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  /// The line of the file on which the row starts, counted from 1.
  [[nodiscard]] std::size_t line(std::size_t row) const { return rows_[row].line; }
  /// The number of cells up to the last one that is not empty.
  [[nodiscard]] std::size_t width(std::size_t row) const { return rows_[row].end - rows_[row].begin; }

  /// The text of a cell, valid until the block changes. A column past the end of the row gives empty text.
  [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    const std::size_t index = rows_[row].begin + column;
    return {text_.data() + offsets_[index], offsets_[index + 1] - offsets_[index]};
  }

  [[nodiscard]] std::vector<std::string> cells(std::size_t row) const;

  /// Appends a cell to the unfinished row.
  void add_cell(std::string_view text) {
    text_ += text;
    offsets_.push_back(static_cast<std::uint32_t>(text_.size()));
  }
  /// Finishes the row, which started on `line`. A row of empty cells is not kept.
  void end_row(std::size_t line);
  /// Removes the rows for whose index `unwanted` is true.
  void erase_rows(const std::function<bool(std::size_t)>& unwanted);
  /// Moves the finished rows out, and keeps the cells of an unfinished one.
  RowBlock take_rows();

 private:
  struct Row {
    std::size_t begin, end;  ///< The range of its cells in `offsets_`.
    std::size_t line;
  };
  std::string text_;                       ///< All cells, end to end.
  std::vector<std::uint32_t> offsets_{0};  ///< Where each cell starts in `text_`, and where the last ends.
  std::vector<Row> rows_;
  std::size_t open_row_ = 0;  ///< The first cell of the unfinished row.
};

}  // namespace beadwise
