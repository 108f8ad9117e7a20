#include "io/tables/loose_table.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "io/tables/row_parser.hpp"
#include "io/tables/workbook.hpp"
#include "io/text_reader.hpp"

namespace beadwise {
namespace {

/// The separator that gives the most rows of numbers in a sample from the start of `text`.
char find_separator(std::string_view text) {
  // The sample grows until it holds enough rows. The sizes are chosen: a larger sample is surer and slower.
  constexpr std::size_t kEnoughRows = 50;
  constexpr std::size_t kFirstSampleBytes = 2048;
  constexpr std::size_t kLastSampleBytes = std::size_t{512} * 1024;
  std::pair<std::size_t, char> best{0, ','};
  for (std::size_t bytes = kFirstSampleBytes; bytes <= kLastSampleBytes && best.first < kEnoughRows;
       bytes *= 4) {
    // The sample ends with a whole line, as a cut one could favour a wrong separator.
    const std::string_view start = text.substr(0, text.find_first_of("\r\n", bytes));
    best = {0, ','};
    // A tie goes to the earlier candidate. The comma comes late because it may be a decimal mark.
    for (const char candidate : {';', '\t', '|', ',', ' '}) {
      if (start.find(candidate) == std::string_view::npos) continue;
      const RowBlock head = RowParser(candidate).parse(start, true);
      std::size_t numeric = 0;
      for (std::size_t row = 0; row < head.size(); ++row) numeric += is_numeric_row(head, row) ? 1 : 0;
      if (numeric > best.first) best = {numeric, candidate};
    }
    if (start.size() == text.size()) break;
  }
  return best.second;
}

/// The decimal mark that most numbers in the first rows show.
DecimalMark majority_decimal_mark(const RowBlock& rows) {
  // Chosen limits, which only save time on a long file.
  constexpr std::size_t kMostRows = 2000;
  constexpr long kDecisiveLead = 200;
  long lead_of_points = 0;
  for (std::size_t row = 0;
       row < std::min(rows.size(), kMostRows) && std::abs(lead_of_points) < kDecisiveLead; ++row) {
    for (std::size_t column = 0; column < rows.width(row); ++column) {
      const DecimalMark mark = decimal_mark_shown(rows.cell(row, column));
      lead_of_points += mark == DecimalMark::point ? 1 : mark == DecimalMark::comma ? -1 : 0;
    }
  }
  if (lead_of_points == 0) return DecimalMark::point_presumed;
  return lead_of_points > 0 ? DecimalMark::point : DecimalMark::comma;
}

}  // namespace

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
  constexpr std::size_t kMostBytes = std::size_t{256} << 20U;
  std::string text;
  if (is_workbook(path)) {
    for (const Sheet& sheet : read_workbook(path)) text.append(sheet.text).append("\n");
  } else {
    text = read_text(path, kMostBytes);
  }
  RowBlock rows = RowParser(find_separator(text)).parse(text, true);
  const DecimalMark mark = majority_decimal_mark(rows);
  return {std::move(rows), mark};
}

}  // namespace beadwise
