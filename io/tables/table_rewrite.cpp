#include "io/tables/table_rewrite.hpp"

#include <algorithm>

namespace beadwise {

std::string extended_header(const ColumnTable& table, const std::vector<std::string>& added) {
  CsvText csv;
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const std::string name = table.full_header(column);
    csv.text(std::ranges::find(added, name) == added.end() ? name : "input_" + name);
  }
  return csv.row(added).str();
}

void echo_row(const ColumnTable& table, const RowBlock& block, std::size_t row, CsvText& csv) {
  for (std::size_t column = 0; column < table.header().size(); ++column)
    csv.echo(block.cell(row, column), table.decimal_mark());
}

}  // namespace beadwise
