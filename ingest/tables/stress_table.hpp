#pragma once

#include <filesystem>
#include <span>

#include "ingest/fea/results.hpp"
#include "io/tables/column_table.hpp"

namespace beadwise {

/// Streams stresses: all six components, or three for plane stress. They are in MPa unless the header says
/// otherwise. Columns s11, s22, ... are in material axes and sxx, syy, ... in global axes.
class StressTable {
 public:
  /// `unit` is that of columns which state none.
  StressTable(const std::filesystem::path& path, const TableOptions& options, std::optional<Unit> unit = {});

  ColumnTable& columns() { return table_; }
  [[nodiscard]] Frame frame() const { return first_field_ == 0 ? Frame::material : Frame::global; }

  /// Refuses a row with a component that is empty or not a finite number.
  [[nodiscard]] Stress read(const RowBlock& block, std::size_t row) const;

  /// The row's element or node, if the table names them.
  [[nodiscard]] std::string_view place(const RowBlock& block, std::size_t row) const;
  [[nodiscard]] std::vector<Finding> findings() const;

  /// Whether each row gives its own raster angle.
  [[nodiscard]] bool has_raster() const;
  [[nodiscard]] double raster(const RowBlock& block, std::size_t row) const;

 private:
  void settle_units(std::optional<Unit> unit);

  ColumnTable table_;
  std::size_t first_field_;
  bool plane_ = false;
  bool unit_is_assumed_ = false;
  bool place_column_ = false;
};

/// The columns s11 to s13, for other tables that hold stresses.
std::span<const ColumnSpec> material_stress_columns();

}  // namespace beadwise
