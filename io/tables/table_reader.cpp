#include "io/tables/table_reader.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/choice.hpp"
#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "io/tables/workbook.hpp"
#include "io/text_reader.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{512} * 1024;

DecimalMark mark_shown_in(const RowBlock& block, char separator) {
  constexpr std::size_t kRowsThatSuffice = 500;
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

std::vector<std::string> RowBlock::cells(std::size_t row) const {
  std::vector<std::string> result;
  for (std::size_t column = 0; column < width(row); ++column) result.emplace_back(cell(row, column));
  return result;
}

void RowBlock::add_cell(std::string_view text) {
  text_ += text;
  offsets_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void RowBlock::end_row(std::size_t line) {
  // Empty cells at the end of a row carry nothing.
  while (offsets_.size() - 1 > open_row_ && offsets_.back() == offsets_[offsets_.size() - 2])
    offsets_.pop_back();
  const std::size_t end = offsets_.size() - 1;
  if (end > open_row_) rows_.push_back({open_row_, end, line});
  open_row_ = end;
}

void RowBlock::erase_rows(const std::function<bool(std::size_t)>& unwanted) {
  std::vector<Row> kept;
  kept.reserve(rows_.size());
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (!unwanted(row)) kept.push_back(rows_[row]);
  }
  rows_ = std::move(kept);
}

RowBlock RowBlock::take_rows() {
  RowBlock rest;
  for (std::size_t index = open_row_; index + 1 < offsets_.size(); ++index) {
    rest.add_cell(std::string_view(text_).substr(offsets_[index], offsets_[index + 1] - offsets_[index]));
  }
  return std::exchange(*this, std::move(rest));
}

/// libcsv, with the line on which each row starts.
class TableReader::Parser {
 public:
  explicit Parser(char separator) : separator_(separator) {
    csv_init(&state_, CSV_REPALL_NL);
    csv_set_delim(&state_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&state_, kBlockBytes);
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { csv_free(&state_); }

  RowBlock parse(std::string_view text, bool last) {
    const std::size_t line_before = row_line_;
    if (csv_parse(&state_, text.data(), text.size(), on_cell, on_row, this) != text.size())
      throw std::bad_alloc();
    if (last) csv_fini(&state_, on_cell, on_row, this);
    bytes_in_row_ = row_line_ == line_before ? bytes_in_row_ + text.size() : 0;
    return rows_.take_rows();
  }

  [[nodiscard]] bool between_rows() const { return state_.pstate == 0; }
  void pass_lines(std::size_t count) { row_line_ += count; }
  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] std::size_t row_line() const { return row_line_; }
  [[nodiscard]] std::size_t bytes_in_row() const { return bytes_in_row_; }
  /// The first row with a quoted cell that runs over line ends and separators; 0 if none.
  [[nodiscard]] std::size_t runaway_quote_line(std::size_t columns) const {
    return most_swallowed_ + 1 >= std::max<std::size_t>(columns, 3) ? swallowing_line_ : 0;
  }

 private:
  static void on_cell(void* data, std::size_t size, void* self) {
    auto& parser = *static_cast<Parser*>(self);
    const std::string_view text(static_cast<const char*>(data), size);
    parser.after_return_ = false;
    if (std::ranges::any_of(text, [](char c) { return c == '\n' || c == '\r'; })) parser.note_line_ends(text);
    if (size > 0 || parser.separator_ != ' ') parser.rows_.add_cell(trim(text));
  }

  static void on_row(int terminator, void* self) {
    auto& parser = *static_cast<Parser*>(self);
    if (std::exchange(parser.after_return_, terminator == '\r') && terminator == '\n') return;
    parser.rows_.end_row(parser.row_line_);
    parser.row_line_ += 1 + std::exchange(parser.lines_in_row_, 0);
  }

  void note_line_ends(std::string_view text) {
    lines_in_row_ +=
        static_cast<std::size_t>(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')));
    const auto swallowed = static_cast<std::size_t>(std::ranges::count(text, separator_));
    if (separator_ != ' ' && swallowed > most_swallowed_) {
      most_swallowed_ = swallowed;
      swallowing_line_ = row_line_;
    }
  }

  csv_parser state_{};
  char separator_;
  RowBlock rows_;
  std::size_t row_line_ = 1;
  std::size_t lines_in_row_ = 0;
  std::size_t bytes_in_row_ = 0;
  std::size_t most_swallowed_ = 0;
  std::size_t swallowing_line_ = 0;
  bool after_return_ = false;
};

struct TableReader::Header {
  std::pair<int, std::size_t> rank{-1, 0};  ///< The score, then the number of cells.
  char separator = ',';
  std::vector<std::string> cells;
  std::size_t line = 0;
};

TableReader::Header TableReader::find_header(std::string_view text, const HeaderScore& score,
                                             std::string_view separators) {
  constexpr std::size_t kHeadBytes = std::size_t{64} * 1024;
  Header best;
  for (const char candidate : separators) {
    if (candidate != ',' && text.find(candidate) == std::string::npos) continue;
    // Spaces also stand inside names, so they separate only where nothing else does.
    if (candidate == ' ' && best.rank.first > 1) continue;
    const RowBlock head = Parser(candidate).parse(text.substr(0, kHeadBytes), true);
    for (std::size_t row = 0; row < std::min(head.size(), kMostTitleRows); ++row) {
      const int rating = score(head.cells(row));
      const std::pair rank(rating, rating == 0 && candidate != ' ' ? head.width(row) : 0);
      if (rank > best.rank) best = {rank, candidate, head.cells(row), head.line(row)};
    }
  }
  return best;
}

std::string TableReader::choose_sheet(const HeaderScore& score, const std::string& wanted) {
  const std::vector<Sheet> sheets = read_workbook(name_);
  if (!wanted.empty()) return choose(sheets, wanted, "sheet", {name_}).text;
  std::vector<int> ratings;
  ratings.reserve(sheets.size());
  for (const Sheet& sheet : sheets) ratings.push_back(find_header(sheet.text, score, ",").rank.first);
  const auto best = std::ranges::max_element(ratings);
  std::vector<std::string> rivals;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    if (ratings[i] > 0 && 4 * ratings[i] >= 3 * *best) rivals.push_back(quote(sheets[i].name));
  }
  if (rivals.size() > 1)
    throw InputError({name_}, "the sheets " + join(rivals) + " each hold such a table",
                     "Choose one with " + parameter("sheet"));
  return sheets[static_cast<std::size_t>(best - ratings.begin())].text;
}

TableReader::TableReader(const std::filesystem::path& path, const HeaderScore& score,
                         const std::string& sheet)
    : name_(path.string()) {
  finished_ = is_workbook(path);
  const std::string_view separators = finished_ ? "," : ",;\t| ";
  if (!finished_) {
    read_more_ = [reader = std::make_shared<TextReader>(path)](std::string& text) {
      return reader->read_more(text);
    };
  }
  const std::string text = finished_ ? choose_sheet(score, sheet) : read_piece();
  const Header header = find_header(text, score, separators);
  header_ = header.cells;
  header_line_ = header.line;
  if (header_.empty()) throw InputError({name_}, "the file is empty", "Give a table with a header row");

  parser_ = std::make_unique<Parser>(header.separator);
  first_block_ = parser_->parse(text, finished_);
  first_block_.erase_rows([&](std::size_t row) { return first_block_.line(row) <= header_line_; });
  decimal_mark_ = mark_shown_in(first_block_, header.separator);
}

TableReader::~TableReader() = default;

bool is_numeric_row(const RowBlock& rows, std::size_t row) {
  std::size_t numbers = 0;
  std::size_t others = 0;
  for (std::size_t column = 0; column < rows.width(row); ++column) {
    if (const std::string_view cell = rows.cell(row, column); !cell.empty())
      ++(parse_number(cell, DecimalMark::point) ? numbers : others);
  }
  return numbers >= 2 && numbers > others;
}

LooseTable read_loose_table(const std::filesystem::path& path) {
  std::string text;
  if (is_workbook(path)) {
    for (const Sheet& sheet : read_workbook(path)) text.append(sheet.text).append("\n");
  } else {
    text = read_text(path, std::size_t{256} << 20U);
  }
  constexpr std::size_t kEnoughRows = 50;
  std::pair<std::size_t, char> best{0, ','};
  for (std::size_t bytes = 2048; bytes <= kBlockBytes && best.first < kEnoughRows; bytes *= 4) {
    // A line that is cut could favour a wrong separator.
    const std::string_view start = std::string_view(text).substr(0, text.find_first_of("\r\n", bytes));
    best = {0, ','};
    // Of equals the first wins, and a comma is the likeliest to stand inside a number.
    for (const char candidate : {';', '\t', '|', ',', ' '}) {
      if (start.find(candidate) == std::string_view::npos) continue;
      const RowBlock head = TableReader::Parser(candidate).parse(start, true);
      std::size_t numeric = 0;
      for (std::size_t row = 0; row < head.size(); ++row) numeric += is_numeric_row(head, row) ? 1 : 0;
      if (numeric > best.first) best = {numeric, candidate};
    }
    if (start.size() == text.size()) break;
  }
  LooseTable table{TableReader::Parser(best.second).parse(text, true), DecimalMark::point_presumed};
  long balance = 0;
  for (std::size_t row = 0; row < std::min<std::size_t>(table.rows.size(), 2000) && std::abs(balance) < 200;
       ++row) {
    for (std::size_t column = 0; column < table.rows.width(row); ++column) {
      const DecimalMark mark = decimal_mark_shown(table.rows.cell(row, column));
      balance += mark == DecimalMark::point ? 1 : mark == DecimalMark::comma ? -1 : 0;
    }
  }
  if (balance != 0) table.mark = balance > 0 ? DecimalMark::point : DecimalMark::comma;
  return table;
}

std::string TableReader::read_piece() {
  std::string text;
  text.reserve(kBlockBytes + kBlockBytes / 4);
  while (text.size() < kBlockBytes && !finished_) finished_ = !read_more_(text);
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
  if (const std::size_t line = parser_->runaway_quote_line(header_.size()); line > header_line_) {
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
  // Reading, parsing and delivering each work on a batch of their own.
  while (!finished_ || !read.empty() || !parsed.empty()) {
    std::vector<Piece> fresh;
    parallel_for(read.size() + 2, [&](std::size_t task) {
      if (task == 0) {
        for (const Piece& piece : parsed) {
          if (piece.numbers && parser_->between_rows() && on_numbers(*piece.numbers)) {
            parser_->pass_lines(piece.numbers->lines);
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
