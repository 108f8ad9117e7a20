#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "io/tables/column_table.hpp"
#include "materials/layup.hpp"
#include "materials/setting.hpp"

namespace beadwise {

/// How to read a table of settings or coupons.
struct SettingOptions {
  TableOptions table;
  /// The headers of extra columns to read as factors (traits).
  std::vector<std::string> factors;
  /// The values to use for columns that the table lacks.
  Setting common{.angle = kMissing};
};

/// Streams the print settings in a table's rows. A value that the table does not state is missing.
class SettingTable {
 public:
  /// `results` are extra fields for the caller to read through `columns`. They come first, so that each keeps
  /// its index.
  SettingTable(const std::filesystem::path& path, SettingOptions options,
               std::span<const ColumnSpec> results = {});

  ColumnTable& columns() { return table_; }
  [[nodiscard]] const ColumnTable& columns() const { return table_; }
  [[nodiscard]] std::size_t field_count() const { return specs_.size(); }
  /// Refuses a table without the column of this field, such as "nozzle".
  void require(std::string_view name) const { table_.require(field_named(name)); }
  [[nodiscard]] bool has(std::string_view name) const { return table_.has(field_named(name)); }

  /// Reads one row. If it holds no possible setting, `problem` says why and the result must not be used. An
  /// impossible temperature or sensor value is ignored and added to `findings`.
  Setting read(const RowBlock& block, std::size_t row, std::string& problem,
               std::vector<Finding>& findings) const;

 private:
  [[nodiscard]] std::size_t field_named(std::string_view name) const;
  [[nodiscard]] std::string read_direction(const RowBlock& block, std::size_t row, Setting& setting) const;

  SettingOptions options_;
  std::size_t first_field_;  ///< The index of the first setting field, after the caller's `results`.
  std::vector<ColumnSpec> specs_;
  ColumnTable table_;
};

/// Sets a trait from text that a user typed, such as "60 °C" for bed_temperature.
void set_trait_from_text(Setting& setting, std::string_view name, std::string_view text,
                         const Position& where);

/// The SI value of a cell that may be empty. An unreadable or impossible value gives `kMissing` too, and is
/// added to `findings`.
double read_optional(const ColumnTable& table, std::string_view cell, std::size_t line, std::size_t field,
                     std::vector<Finding>& findings);

}  // namespace beadwise
