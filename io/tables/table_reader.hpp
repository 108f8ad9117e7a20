#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/tables/header_search.hpp"
#include "io/tables/loose_table.hpp"
#include "io/tables/number_lines.hpp"
#include "io/tables/row_block.hpp"

namespace beadwise {

class RowParser;
class TextReader;

/// Streams a delimited text table in blocks, so that its length has no limit.
///
/// The separator (comma, semicolon, tab, bar or spaces) and the header row are those that `score` rates
/// highest among the first rows. What stands above the header is a title. Empty rows are passed over.
class TableReader {
 public:
  using HeaderScore = beadwise::HeaderScore;

  static constexpr std::size_t kMostRowBytes = std::size_t{1} << 20U;

  /// If the file is a workbook, `sheet` names the sheet. By default it is the one whose header is rated
  /// highest.
  TableReader(const std::filesystem::path& path, const HeaderScore& score, const std::string& sheet = {});
  ~TableReader();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
  [[nodiscard]] std::size_t header_line() const { return header_line_; }

  /// The decimal mark that the numbers of the first block show; `unknown` if they show both.
  [[nodiscard]] DecimalMark decimal_mark() const { return decimal_mark_; }

  /// The block that `next` will return first. The caller may drop a row of units from it.
  RowBlock& first_block() { return first_block_; }

  /// Puts the next rows below the header into `block`. Returns false at the end of the file.
  bool next(RowBlock& block);

  /// Reads the rest of the table, parsing on all threads. Runs of rows that have plain numbers in `columns`
  /// go to `on_numbers`. All other rows, and the runs for which it returns false, go to `on_rows`. The two
  /// are called in the order of the file and never at once, but from any thread.
  void read_numbers(std::span<const std::size_t> columns, DecimalMark mark,
                    const std::function<bool(const NumberBlock&)>& on_numbers,
                    const std::function<void(const RowBlock&)>& on_rows);

  /// The lines skipped so far because they are a "# " comment or repeat the header.
  [[nodiscard]] const std::vector<std::size_t>& skipped_lines() const { return skipped_lines_; }

 private:
  std::string read_piece();
  RowBlock parse(std::string_view text, bool last);
  /// Drops comments and repeated headers, and refuses an unclosed quote or a row wider than the header.
  void check_rows(RowBlock& block);

  std::string name_;
  std::unique_ptr<RowParser> parser_;
  std::unique_ptr<TextReader> text_reader_;  ///< Null for a workbook, which is read whole.
  bool finished_ = false;
  std::vector<std::string> header_;
  std::size_t header_line_ = 0;
  DecimalMark decimal_mark_ = DecimalMark::unknown;
  RowBlock first_block_;
  std::vector<std::size_t> skipped_lines_;
};

}  // namespace beadwise
