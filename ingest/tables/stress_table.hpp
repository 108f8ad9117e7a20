#pragma once

#include <filesystem>
#include <span>

#include "ingest/fea/results.hpp"
#include "io/tables/column_table.hpp"

namespace beadwise {

/// Streams a table of stresses: all six components, or three for plane stress. The table's values are taken
/// as MPa unless its header says otherwise. Columns s11, s22, ... are in material axes, and sxx, syy, ... in
/// global axes.
class StressTable {
 public:
  /// `unit` replaces MPa for columns that state no unit.
  StressTable(const std::filesystem::path& path, const TableOptions& options, std::optional<Unit> unit = {});

  ColumnTable& columns() { return table_; }
  [[nodiscard]] Frame frame() const { return first_field_ == 0 ? Frame::material : Frame::global; }

  /// The stress of one row, in Pa. Refuses a component that is empty or not a finite number.
  [[nodiscard]] Stress read(const RowBlock& block, std::size_t row) const;

  /// The label of the row's element or node, if the first column holds such labels; otherwise empty.
  [[nodiscard]] std::string_view place(const RowBlock& block, std::size_t row) const;
  [[nodiscard]] std::vector<Finding> findings() const;

  /// Whether the table has a column of raster angles.
  [[nodiscard]] bool has_raster() const;
  [[nodiscard]] double raster(const RowBlock& block, std::size_t row) const;

 private:
  void resolve_units(std::optional<Unit> unit);

  ColumnTable table_;
  std::size_t first_field_;  ///< The field of s11 or of sxx, whichever the table uses.
  bool is_plane_stress_ = false;
  bool unit_is_assumed_ = false;
  bool has_label_column_ = false;
};

/// The columns s11 to s13, for other tables that hold stresses.
std::span<const ColumnSpec> material_stress_columns();

}  // namespace beadwise
