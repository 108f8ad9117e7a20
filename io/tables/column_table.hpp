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
  std::string_view name;  ///< The field's name in a `ColumnMapping`. Also recognised as a header.
  std::optional<Dimension> dimension;  ///< Empty for a column of text.
  std::string_view aliases;  ///< Other recognised headers, in the form of `name_key`, separated by bars.
  /// The candidate units of a column that states none, separated by bars, most likely first. The column is
  /// read in the one unit that puts its median within `typical`, and is refused if none or several do.
  std::string_view likely_units;
  Range typical;   ///< Used only to infer a unit.
  Range possible;  ///< A cell outside this range is reported as impossible.
};

/// The user's statement that `field` is in the column `header`. The header may add a unit, as in "UTS [MPa]".
/// The header "none" leaves the field out.
struct ColumnMapping {
  std::string field;
  std::string header;
  Position where;
};

struct TableOptions {
  std::vector<ColumnMapping> columns;
  std::optional<DecimalMark> decimal_mark;
  std::string sheet;  ///< The sheet to read, if the file is a workbook.
};

/// A cell as an SI value. If it is missing, `problem` says why, or is empty for an empty cell.
struct CellValue {
  double value = kMissing;
  std::string problem;
};

/// Splits "38.2 ± 1.1" or "38.2 (1.1)" into the mean and its spread. Any other cell is returned whole, with
/// an empty spread.
std::pair<std::string_view, std::string_view> split_spread(std::string_view cell);

/// The unit that a header of this field states, or the field's most likely unit if it states none. Empty if
/// the header does not name this field, or states a unit of another dimension.
std::optional<Unit> unit_in_header(const ColumnSpec& spec, std::string_view header);

/// Whether the row starts with a word such as "mean" or "total", as summary rows below the data do.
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
  /// A column's header, with its unit appended in brackets if that stood in a separate row of units.
  [[nodiscard]] std::string full_header(std::size_t column) const;
  /// Adds a finding that lists the columns which were not recognised as any field.
  void report_unused(std::vector<Finding>& findings) const;
  [[nodiscard]] DecimalMark decimal_mark() const { return decimal_mark_; }
  [[nodiscard]] Position position(std::size_t line) const { return {reader_.name(), line}; }
  [[nodiscard]] Position header_position() const { return position(reader_.header_line()); }
  /// Warnings about inferred units, misspelt headers and skipped rows.
  [[nodiscard]] std::vector<Finding> findings() const;

  /// The unit that the table or a mapping states for this field; empty if the unit was inferred.
  [[nodiscard]] std::optional<Unit> stated_unit(std::size_t field) const {
    return bindings_[field].inferred ? std::nullopt : bindings_[field].unit;
  }
  /// Sets the unit of a field whose column states none.
  void replace_inferred_unit(std::size_t field, const Unit& unit);

  /// Reads the next block of rows. False at the end of the table. Refuses a table that has no rows at all.
  bool next(RowBlock& block);
  /// A preview of the rows that `next` will return first.
  const RowBlock& first_block() { return reader_.first_block(); }

  /// Returns the value to use for a cell that is empty, not a number or impossible.
  using OtherCell = std::function<double(const RowBlock& block, std::size_t row, std::size_t field)>;
  /// Reads whole columns in SI, one vector for each of `fields`, all of which the table must have. This is
  /// the fast path for long logs: runs of plain numbers are not checked against `ColumnSpec::possible`.
  std::vector<std::vector<double>> read_all(std::span<const std::size_t> fields, const OtherCell& other_cell);

  [[nodiscard]] std::size_t column_of(std::size_t field) const { return *bindings_[field].column; }
  [[nodiscard]] const std::optional<Unit>& unit_of(std::size_t field) const { return bindings_[field].unit; }
  /// Whether the column belongs to some field.
  [[nodiscard]] bool is_bound(std::size_t column) const;
  /// Assigns a column and a unit to a field, overriding what the headers gave.
  void bind(std::size_t field, std::size_t column, const std::optional<Unit>& unit) {
    bindings_[field] = {column, unit};
  }

  /// The text of a cell; empty if the table lacks the field.
  [[nodiscard]] std::string_view text(const RowBlock& block, std::size_t row, std::size_t field) const {
    return has(field) ? block.cell(row, *bindings_[field].column) : std::string_view();
  }
  /// The SI value of a cell, or the reason why it has none. Throws only if its decimal mark is ambiguous.
  [[nodiscard]] CellValue read(const RowBlock& block, std::size_t row, std::size_t field) const {
    return read(text(block, row, field), block.line(row), field);
  }
  [[nodiscard]] CellValue read(std::string_view cell, std::size_t line, std::size_t field) const;
  /// The SI value of a cell. Refuses a cell that is empty, unreadable or impossible.
  [[nodiscard]] double read_required(const RowBlock& block, std::size_t row, std::size_t field) const;

 private:
  struct Binding {
    std::optional<std::size_t> column;
    std::optional<Unit> unit;
    bool mapped = false;    ///< The user chose the column, or left the field out.
    bool inferred = false;  ///< The unit was inferred from the values.
  };

  void bind_mapped(const ColumnMapping& mapping);
  void bind_recognised(std::size_t field, bool allow_misspelling);
  void take_units_row();
  void infer_unit(std::size_t field);

  std::span<const ColumnSpec> specs_;
  TableReader reader_;
  DecimalMark decimal_mark_;
  std::vector<Binding> bindings_;
  std::vector<std::string> units_row_;
  std::vector<Finding> findings_;
  std::uintmax_t file_size_;
  bool has_rows_ = false;
};

}  // namespace beadwise
