#pragma once

#include <map>
#include <optional>

#include "io/tables/column_table.hpp"
#include "materials/coupon_table.hpp"

namespace beadwise {

inline constexpr ColumnSpec kTestTypeColumn{"test_type", std::nullopt,
                                            "typetest|loadtype|loadingtype|loadingmode"};

/// A table's column of test types. Without a known header it is found by its cells, as headers such as
/// "Test", "Type" and "Mode" have other uses too.
class LoadingColumn {
 public:
  /// `field` is the index of `kTestTypeColumn` among the table's specs. The table must outlive this. `labels`
  /// are fields whose text may name the test too, as "compression 1" does.
  LoadingColumn(ColumnTable& table, std::size_t field, const TableOptions& options,
                std::span<const std::size_t> labels = {});

  Loading common = Loading::tension;  ///< The loading of all rows of a table without such a column.

  /// The loading of a row: `common` if the table has no such column, and empty if the cell names none.
  std::optional<Loading> read(const RowBlock& block, std::size_t row);
  /// Why `read` found no loading.
  [[nodiscard]] std::string problem(const RowBlock& block, std::size_t row) const;

 private:
  const ColumnTable& table_;
  std::size_t field_;
  bool is_blank_ = true;  ///< The column is headed, but nobody filled it in.
  std::map<std::string, std::optional<Loading>, std::less<>> by_cell_;
};

/// A cell without its minus sign. Machines record compression as negative.
std::string_view magnitude_of(std::string_view cell);

}  // namespace beadwise
