#include "io/tables/row_parser.hpp"

#include <csv.h>

#include <algorithm>
#include <new>
#include <utility>

#include "core/text.hpp"

namespace beadwise {

RowParser::RowParser(char separator) : state_(std::make_unique<csv_parser>()), separator_(separator) {
  // libcsv grows its buffer for a cell by this much at a time. A large step keeps a huge cell from being
  // slow.
  constexpr std::size_t kBufferStep = std::size_t{512} * 1024;
  csv_init(state_.get(), CSV_REPALL_NL);
  csv_set_delim(state_.get(), static_cast<unsigned char>(separator));
  csv_set_blk_size(state_.get(), kBufferStep);
}

RowParser::~RowParser() { csv_free(state_.get()); }

RowBlock RowParser::parse(std::string_view text, bool last) {
  const std::size_t line_before = row_line_;
  if (csv_parse(state_.get(), text.data(), text.size(), on_cell, on_row, this) != text.size())
    throw std::bad_alloc();
  if (last) csv_fini(state_.get(), on_cell, on_row, this);
  bytes_in_row_ = row_line_ == line_before ? bytes_in_row_ + text.size() : 0;
  return rows_.take_rows();
}

bool RowParser::between_rows() const { return state_->pstate == 0; }

std::size_t RowParser::unclosed_quote_line(std::size_t columns) const {
  return most_quoted_separators_ + 1 >= std::max<std::size_t>(columns, 3) ? most_quoted_separators_line_ : 0;
}

void RowParser::on_cell(void* data, std::size_t size, void* self) {
  auto& parser = *static_cast<RowParser*>(self);
  const std::string_view text(static_cast<const char*>(data), size);
  parser.after_carriage_return_ = false;
  if (std::ranges::any_of(text, [](char c) { return c == '\n' || c == '\r'; }))
    parser.note_multiline_cell(text);
  if (size > 0 || parser.separator_ != ' ') parser.rows_.add_cell(trim(text));
}

void RowParser::on_row(int terminator, void* self) {
  auto& parser = *static_cast<RowParser*>(self);
  if (std::exchange(parser.after_carriage_return_, terminator == '\r') && terminator == '\n') return;
  parser.rows_.end_row(parser.row_line_);
  parser.row_line_ += 1 + std::exchange(parser.lines_in_row_, 0);
}

void RowParser::note_multiline_cell(std::string_view text) {
  lines_in_row_ +=
      static_cast<std::size_t>(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')));
  const auto separators = static_cast<std::size_t>(std::ranges::count(text, separator_));
  if (separator_ != ' ' && separators > most_quoted_separators_) {
    most_quoted_separators_ = separators;
    most_quoted_separators_line_ = row_line_;
  }
}

}  // namespace beadwise
