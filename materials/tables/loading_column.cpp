#include "materials/tables/loading_column.hpp"

#include <algorithm>

#include "io/tables/header_name.hpp"
#include "materials/coupon_tests.hpp"

namespace beadwise {
namespace {

bool may_name_tests(const ColumnTable& table, std::size_t column, std::span<const std::size_t> labels) {
  // How a specimen broke is not how it was loaded.
  const std::string header = name_key(table.header()[column]);
  for (const char* word : {"fail", "fracture", "break", "bruch"}) {
    if (header.find(word) != std::string::npos) return false;
  }
  return !table.is_bound(column) || std::ranges::any_of(labels, [&](std::size_t label) {
    return table.has(label) && table.column_of(label) == column;
  });
}

/// Whether most of the column's first cells name a test. Refuses one in which only some say "compression".
bool names_tests(ColumnTable& table, std::size_t column) {
  constexpr std::size_t kMostRowsSearched = 200;
  const RowBlock& block = table.first_block();
  const std::size_t rows = std::min(block.size(), kMostRowsSearched);
  std::size_t named = 0;
  std::optional<std::size_t> crushed;
  for (std::size_t row = 0; row < rows; ++row) {
    if (parse_number(block.cell(row, column))) continue;
    const std::optional<Loading> loading = find_loading(block.cell(row, column));
    named += loading ? 1 : 0;
    if (loading == Loading::compression && !crushed) crushed = block.line(row);
  }
  if (2 * named > rows || !crushed) return 2 * named > rows;
  throw InputError(table.position(*crushed),
                   "column " + quote(table.header()[column]) +
                       " speaks of compression, but does not give the test of every row",
                   "Add a column \"test type\", or if all rows are tension say so with " +
                       parameter("columns", "test_type=none"));
}

}  // namespace

LoadingColumn::LoadingColumn(ColumnTable& table, std::size_t field, const TableOptions& options,
                             std::span<const std::size_t> labels)
    : table_(table), field_(field) {
  const RowBlock& block = table.first_block();
  for (std::size_t row = 0; row < block.size(); ++row)
    is_blank_ = is_blank_ && table.text(block, row, field).empty();
  is_blank_ = is_blank_ && table.has(field);
  const auto is_mapped = [](const ColumnMapping& mapping) {
    return name_key(mapping.field) == name_key(kTestTypeColumn.name);
  };
  if (table.has(field) || std::ranges::any_of(options.columns, is_mapped)) return;
  for (std::size_t column = 0; column < table.header().size() && !table.has(field); ++column) {
    if (may_name_tests(table, column, labels) && names_tests(table, column))
      table.bind(field, column, std::nullopt);
  }
}

std::optional<Loading> LoadingColumn::read(const RowBlock& block, std::size_t row) {
  if (!table_.has(field_)) return common;
  const std::string_view cell = table_.text(block, row, field_);
  if (cell.empty() && is_blank_) return common;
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
