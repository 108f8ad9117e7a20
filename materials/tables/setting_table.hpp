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
  /// The headers of further columns that are factors.
  std::vector<std::string> factors;
  /// Its values stand in for columns that the table lacks.
  Setting common{.angle = kMissing};
};

/// Streams the settings of a table. What the table does not state is missing.
class SettingTable {
 public:
  /// `results` are further fields, which keep their indices.
  SettingTable(const std::filesystem::path& path, SettingOptions options,
               std::span<const ColumnSpec> results = {});

  ColumnTable& columns() { return table_; }
  [[nodiscard]] const ColumnTable& columns() const { return table_; }
  [[nodiscard]] std::size_t field_count() const { return specs_.size(); }
  /// Refuses a table without the column of this field, such as "nozzle".
  void require(std::string_view name) const { table_.require(field_named(name)); }
  [[nodiscard]] bool has(std::string_view name) const { return table_.has(field_named(name)); }

  /// Says in `problem` why the row has no possible setting. An impossible sensor value is set aside and added
  /// to `findings`.
  Setting read(const RowBlock& block, std::size_t row, std::string& problem,
               std::vector<Finding>& findings) const;

 private:
  [[nodiscard]] std::size_t field_named(std::string_view name) const;
  [[nodiscard]] std::string read_direction(const RowBlock& block, std::size_t row, Setting& setting) const;

  SettingOptions options_;
  std::size_t first_;  ///< The field of the layer height.
  std::vector<ColumnSpec> specs_;
  ColumnTable table_;
};

/// Sets a trait from text that a user typed, such as "60 °C" for bed_temperature.
void type_trait(Setting& setting, std::string_view name, std::string_view text, const Position& where);

/// A value that may be missing. One that is wrong is set aside, and added to `findings`.
double read_optional(const ColumnTable& table, std::string_view cell, std::size_t line, std::size_t field,
                     std::vector<Finding>& findings);

}  // namespace beadwise
