#include "materials/tables/loading_column.hpp"

#include <algorithm>

#include "io/tables/header_name.hpp"
#include "materials/coupon_tests.hpp"

namespace beadwise {

LoadingColumn::LoadingColumn(ColumnTable& table, std::size_t field, const TableOptions& options)
    : table_(table), field_(field) {
  const auto is_mapped = [](const ColumnMapping& mapping) {
    return name_key(mapping.field) == name_key(kTestTypeColumn.name);
  };
  if (table.has(field) || std::ranges::any_of(options.columns, is_mapped)) return;
  constexpr std::size_t kMostRowsSearched = 50;
  const RowBlock& block = table.first_block();
  const std::size_t rows = std::min(block.size(), kMostRowsSearched);
  for (std::size_t column = 0; column < table.header().size() && !table.has(field); ++column) {
    std::size_t named = 0;
    for (std::size_t row = 0; row < rows && !table.is_bound(column); ++row)
      named += find_loading(block.cell(row, column)) ? 1 : 0;
    if (2 * named > rows) table.bind(field, column, std::nullopt);
  }
}

std::optional<Loading> LoadingColumn::read(const RowBlock& block, std::size_t row) {
  if (!table_.has(field_)) return Loading::tension;
  const std::string_view cell = table_.text(block, row, field_);
  const auto known = by_cell_.find(cell);
  return (known != by_cell_.end() ? known : by_cell_.emplace(cell, find_loading(cell)).first)->second;
}

std::string LoadingColumn::problem(const RowBlock& block, std::size_t row) const {
  return "test type " + quote(table_.text(block, row, field_)) +
         " is none of tension, compression, shear and bending";
}

std::string_view magnitude_of(std::string_view cell) {
  for (const std::string_view minus : {"-", "−"}) {
    if (cell.starts_with(minus)) return cell.substr(minus.size());
  }
  return cell;
}

}  // namespace beadwise
