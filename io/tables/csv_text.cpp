#include "io/tables/csv_text.hpp"

#include <csv.h>

#include <algorithm>
#include <utility>

namespace beadwise {
namespace {

/// Whether the text is digits with at most one point after the first, which is far quicker to see than to
/// parse.
bool is_plain_decimal(std::string_view text) {
  const auto digits = std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; });
  const std::size_t point = text.find('.');
  return digits > 0 && point != 0 &&
         std::cmp_equal(digits + (point == std::string_view::npos ? 0 : 1), text.size());
}

}  // namespace

void CsvText::separate() {
  if (std::exchange(row_open_, true)) buffer_.push_back(',');
}

CsvText& CsvText::text(std::string_view value) {
  if (!value.empty() && std::string_view("=+-@\t\r").find(value[0]) != std::string_view::npos) {
    return text("'" + std::string(value));
  }
  separate();
  // A spreadsheet may split at semicolons and tabs too.
  const auto special = [](char c) {
    return c == ',' || c == ';' || c == '"' || c == '\t' || c == '\r' || c == '\n';
  };
  if (std::ranges::none_of(value, special)) {
    buffer_ += value;
    return *this;
  }
  const std::size_t start = buffer_.size();
  const std::size_t room = 2 * value.size() + 2;
  buffer_.resize(start + room);
  buffer_.resize(start + csv_write(buffer_.data() + start, room, value.data(), value.size()));
  return *this;
}

CsvText& CsvText::number(double value, int digits) {
  separate();
  // Adding zero turns -0 into 0.
  if (is_known(value)) append_number(buffer_, value + 0.0, digits);
  return *this;
}

CsvText& CsvText::echo(std::string_view cell, DecimalMark mark) {
  const auto plain = [&](char c) {
    return (c >= '0' && c <= '9') || c == '-' || c == '+' || c == 'e' || c == 'E' ||
           (c == '.' && mark != DecimalMark::comma);
  };
  if (std::ranges::all_of(cell, plain)) {
    // Copied as typed, so that a label such as 007 keeps its zeros. The only spreadsheet formulas that these
    // characters can form are sums such as -1+2, which are escaped as text.
    const bool signed_start = !cell.empty() && (cell[0] == '-' || cell[0] == '+');
    if (signed_start && !is_plain_decimal(cell.substr(1)) && !parse_number(cell, DecimalMark::point))
      return text(cell);
    separate();
    buffer_ += cell;
    return *this;
  }
  const auto value = parse_number(cell, mark);
  return value ? number(*value, 0) : text(cell);
}

CsvText& CsvText::end_row() {
  buffer_.push_back('\n');
  row_open_ = false;
  return *this;
}

}  // namespace beadwise
