#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/units.hpp"
#include "io/tables/table_reader.hpp"

namespace beadwise {

/// A field that a table may hold, and how its column is recognised.
struct ColumnSpec {
  std::string_view name;               ///< As a column map spells it. Also recognised as a header.
  std::optional<Dimension> dimension;  ///< Empty for a label.
  std::string_view aliases;            ///< Other headers, as `name_key` gives them, between bars.
  /// Units that a column without one could be in, between bars. It is read in the only one that puts its
  /// median in `typical`, and refused if that does not decide.
  std::string_view likely_units;
  Range typical;
  Range possible;
};

/// The user's word that `field` is in the column `header`, which may add a unit: "UTS [MPa]". Or "none".
struct ColumnMapping {
  std::string field;
  std::string header;
  Position where;
};

struct TableOptions {
  std::vector<ColumnMapping> columns;
  std::optional<DecimalMark> decimal_mark;
  std::string sheet;  ///< Of a workbook.
};

/// A cell as an SI value. If it is missing, `problem` says why, or is empty for an empty cell.
struct CellValue {
  double value = kMissing;
  std::string problem;
};

/// The two numbers of "38.2 ± 1.1" or "38.2 (1.1)". The second is empty for any other cell.
std::pair<std::string_view, std::string_view> split_spread(std::string_view cell);

/// The unit of a header that names this field, or else its likeliest. Empty if it names another.
std::optional<Unit> unit_in_header(const ColumnSpec& spec, std::string_view header);

/// The rows of means and totals that people add below their data.
bool is_summary_row(const RowBlock& block, std::size_t row);

/// A table whose columns are found by name, in the user's own words and units.
/// A `field` is an index into the specs, which must outlive the table.
class ColumnTable {
 public:
  ColumnTable(const std::filesystem::path& path, std::span<const ColumnSpec> specs,
              const TableOptions& options);

  [[nodiscard]] bool has(std::size_t field) const { return bindings_[field].column.has_value(); }
  /// Refuses a table without this field.
  void require(std::size_t field) const;
  [[nodiscard]] const std::string& header_of(std::size_t field) const {
    return header()[*bindings_[field].column];
  }
  [[nodiscard]] const ColumnSpec& spec(std::size_t field) const { return specs_[field]; }

  [[nodiscard]] const std::vector<std::string>& header() const { return reader_.header(); }
  /// The header with the unit that a row of units gave it.
  [[nodiscard]] std::string full_header(std::size_t column) const;
  /// Adds a finding that names the columns which are no field.
  void report_unused(std::vector<Finding>& findings) const;
  [[nodiscard]] DecimalMark decimal_mark() const { return decimal_mark_; }
  [[nodiscard]] Position position(std::size_t line) const { return {reader_.name(), line}; }
  [[nodiscard]] Position header_position() const { return position(reader_.header_line()); }
  /// Units that had to be inferred, and rows that were passed over.
  [[nodiscard]] std::vector<Finding> findings() const;

  [[nodiscard]] std::optional<Unit> stated_unit(std::size_t field) const {
    return bindings_[field].inferred ? std::nullopt : bindings_[field].unit;
  }
  /// Sets the unit of a field whose column states none.
  void replace_inferred_unit(std::size_t field, const Unit& unit);

  /// Refuses a table that has no rows.
  bool next(RowBlock& block);
  /// The rows that `next` will return first.
  const RowBlock& first_block() { return reader_.first_block(); }

  /// All values of some fields that the table has, in SI, fast. A cell that is not a number is given to
  /// `other`, which returns its value.
  using OtherCell = std::function<double(const RowBlock& block, std::size_t row, std::size_t field)>;
  std::vector<std::vector<double>> read_all(std::span<const std::size_t> fields, const OtherCell& other);

  [[nodiscard]] std::size_t column_of(std::size_t field) const { return *bindings_[field].column; }
  [[nodiscard]] const std::optional<Unit>& unit_of(std::size_t field) const { return bindings_[field].unit; }
  [[nodiscard]] bool is_bound(std::size_t column) const;
  /// Takes a column that no header named as this field.
  void bind(std::size_t field, std::size_t column, const std::optional<Unit>& unit) {
    bindings_[field] = {column, unit};
  }

  /// Empty if the table lacks the field.
  [[nodiscard]] std::string_view text(const RowBlock& block, std::size_t row, std::size_t field) const {
    return has(field) ? block.cell(row, *bindings_[field].column) : std::string_view();
  }
  /// Throws only for a number that is ambiguous.
  [[nodiscard]] CellValue read(const RowBlock& block, std::size_t row, std::size_t field) const {
    return read(text(block, row, field), block.line(row), field);
  }
  [[nodiscard]] CellValue read(std::string_view cell, std::size_t line, std::size_t field) const;
  /// Refuses a cell that is empty, unreadable or impossible.
  [[nodiscard]] double need(const RowBlock& block, std::size_t row, std::size_t field) const;

 private:
  struct Binding {
    std::optional<std::size_t> column;
    std::optional<Unit> unit;
    bool mapped = false;
    bool inferred = false;
  };

  void bind_mapped(const ColumnMapping& mapping);
  void bind_recognised(std::size_t field, bool misspelt);
  void take_units_row();
  void infer_unit(std::size_t field);

  std::span<const ColumnSpec> specs_;
  TableReader reader_;
  DecimalMark decimal_mark_;
  std::vector<Binding> bindings_;
  std::vector<std::string> units_row_;
  std::vector<Finding> findings_;
  std::uintmax_t bytes_;
  bool has_rows_ = false;
};

}  // namespace beadwise
