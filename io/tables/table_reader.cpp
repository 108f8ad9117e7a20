#include "io/tables/table_reader.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "io/tables/row_parser.hpp"
#include "io/tables/workbook.hpp"
#include "io/text_reader.hpp"

namespace beadwise {
namespace {

/// About this much text makes one block of rows.
constexpr std::size_t kBlockBytes = std::size_t{512} * 1024;

/// The decimal mark on which the numbers agree. If none shows a mark, a point is presumed, except in a table
/// with semicolons, which is how spreadsheets with a decimal comma save.
DecimalMark unanimous_decimal_mark(const RowBlock& block, char separator) {
  constexpr std::size_t kRowsThatSuffice = 500;  // A chosen limit, which only saves time.
  bool point = false;
  bool comma = false;
  for (std::size_t row = 0; row < block.size() && (row < kRowsThatSuffice || !(point || comma)); ++row) {
    for (std::size_t column = 0; column < block.width(row); ++column) {
      const DecimalMark mark = decimal_mark_shown(block.cell(row, column));
      point = point || mark == DecimalMark::point;
      comma = comma || mark == DecimalMark::comma;
    }
  }
  if (point != comma) return point ? DecimalMark::point : DecimalMark::comma;
  return point || separator == ';' ? DecimalMark::unknown : DecimalMark::point_presumed;
}

}  // namespace

TableReader::TableReader(const std::filesystem::path& path, const HeaderScore& score,
                         const std::string& sheet)
    : name_(path.string()) {
  finished_ = is_workbook(path);
  const std::string_view separators = finished_ ? "," : ",;\t| ";
  if (!finished_) text_reader_ = std::make_unique<TextReader>(path);
  const std::string text = finished_ ? read_table_sheet(path, score, sheet) : read_piece();
  const HeaderRow header = find_header(text, score, separators);
  header_ = header.cells;
  header_line_ = header.line;
  if (header_.empty()) throw InputError({name_}, "the file is empty", "Give a table with a header row");

  parser_ = std::make_unique<RowParser>(header.separator);
  first_block_ = parser_->parse(text, finished_);
  first_block_.erase_rows([&](std::size_t row) { return first_block_.line(row) <= header_line_; });
  decimal_mark_ = unanimous_decimal_mark(first_block_, header.separator);
}

TableReader::~TableReader() = default;

std::string TableReader::read_piece() {
  std::string text;
  text.reserve(kBlockBytes + kBlockBytes / 4);
  while (text.size() < kBlockBytes && !finished_) finished_ = !text_reader_->read_more(text);
  return text;
}

RowBlock TableReader::parse(std::string_view text, bool last) {
  RowBlock block = parser_->parse(text, last);
  if (parser_->bytes_in_row() > kMostRowBytes) {
    throw InputError({name_, parser_->row_line()}, "the row is over the limit of 1 MiB",
                     "Look for a quote that is not closed");
  }
  return block;
}

void TableReader::check_rows(RowBlock& block) {
  if (const std::size_t line = parser_->unclosed_quote_line(header_.size()); line > header_line_) {
    throw InputError({name_, line}, "a quote opens here and swallows the rows below",
                     "Close it or remove it");
  }
  block.erase_rows([&](std::size_t row) {
    const std::string_view first = block.cell(row, 0);
    const bool comment = first == "#" || first.starts_with("# ");
    // Files joined end to end repeat their header.
    if (!comment && !(first == header_[0] && block.cells(row) == header_)) return false;
    skipped_lines_.push_back(block.line(row));
    return true;
  });
  for (std::size_t row = 0; row < block.size(); ++row) {
    if (block.width(row) <= header_.size()) continue;
    throw InputError({name_, block.line(row)},
                     fmt::format("the row has {} cells and the header {}", block.width(row), header_.size()),
                     "Name every column, and put quotes around a value that holds the separator");
  }
}

bool TableReader::next(RowBlock& block) {
  block = std::exchange(first_block_, {});
  check_rows(block);
  while (block.size() == 0 && !finished_) {
    const std::string text = read_piece();
    block = parse(text, finished_);
    check_rows(block);
  }
  return block.size() > 0;
}

void TableReader::read_numbers(std::span<const std::size_t> columns, DecimalMark mark,
                               const std::function<bool(const NumberBlock&)>& on_numbers,
                               const std::function<void(const RowBlock&)>& on_rows) {
  constexpr std::size_t kPiecesAtOnce = 16;
  struct Piece {
    std::string text;
    std::optional<NumberBlock> numbers;
  };
  const auto deliver = [&](RowBlock block) {
    check_rows(block);
    on_rows(block);
  };
  deliver(std::exchange(first_block_, {}));
  std::vector<Piece> read;
  std::vector<Piece> parsed;
  // A pipeline of three batches: task 0 delivers `parsed`, task 1 reads `fresh`, and the others parse `read`.
  while (!finished_ || !read.empty() || !parsed.empty()) {
    std::vector<Piece> fresh;
    parallel_for(read.size() + 2, [&](std::size_t task) {
      if (task == 0) {
        for (const Piece& piece : parsed) {
          if (piece.numbers && parser_->between_rows() && on_numbers(*piece.numbers)) {
            parser_->skip_lines(piece.numbers->lines);
          } else {
            deliver(parse(piece.text, false));
          }
        }
      } else if (task == 1) {
        while (fresh.size() < kPiecesAtOnce && !finished_) fresh.push_back({read_piece()});
      } else {
        read[task - 2].numbers =
            parse_number_lines(read[task - 2].text, parser_->separator(), mark, header_.size(), columns);
      }
    });
    parsed = std::exchange(read, std::move(fresh));
  }
  deliver(parse({}, true));
}

}  // namespace beadwise
