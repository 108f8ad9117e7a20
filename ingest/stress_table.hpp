#pragma once

#include <filesystem>

#include "ingest/column_table.hpp"
#include "ingest/stress.hpp"

namespace beadwise {

/// Streams stresses in material axes: all six components, or s11, s22 and s12 for plane stress.
/// They are in MPa unless the header says otherwise.
class StressTable {
 public:
  StressTable(const std::filesystem::path& path, const TableOptions& options);

  ColumnTable& columns() { return table_; }

  /// Refuses a row with a component that is empty or not a finite number.
  [[nodiscard]] Stress read(const RowBlock& block, std::size_t row) const;

 private:
  ColumnTable table_;
};

}  // namespace beadwise
