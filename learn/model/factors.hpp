#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "learn/regressors/distinct_rows.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {

/// A property of a print setting that serves as an input of the regressors and of the statistics. Its values
/// in tables are in its dimension's customary unit (mm, mm/s, degrees), not in SI.
struct Factor {
  std::string name;
  Dimension dimension;
  std::function<double(const Operation& operation)> of;  ///< Reads the factor, in SI.
  std::function<void(Setting& setting, double si)> set;
  bool chosen;                      ///< True if the user sets the factor, and false if a sensor measures it.
  std::vector<std::string> levels;  ///< The names of a categorical factor's values 0, 1, 2...; else empty.

  /// Reads the factor, in its customary unit.
  [[nodiscard]] double value(const Operation& operation) const { return customary(of(operation), dimension); }
  /// A value in the customary unit as text, such as "0.4 mm", or the name of its level.
  [[nodiscard]] std::string text(double value) const;
  /// The name with the unit, such as "nozzle [mm]".
  [[nodiscard]] std::string title() const;
};

/// The factors that every model has. `SettingSpace` adds those of a table's further columns.
std::span<const Factor> built_in_factors();

/// A selection of factors, as the columns of a table. It points to the factors, which must outlive it.
struct Factors {
  std::vector<const Factor*> list;

  /// The factors of `all` that differ among the operations, or just the first factor if none does. The speed
  /// ratio is included only if it was measured, and temperatures only if `with_temperature` is true.
  static Factors varied_in(std::span<const Factor> all, std::span<const Operation> operations,
                           bool with_temperature);

  /// A row for each operation and a column for each factor, in customary units.
  [[nodiscard]] RowMatrix rows(std::span<const Operation> operations) const;
  /// Returns `setting` with its factors set to the values of one such row.
  [[nodiscard]] Setting apply(std::span<const double> row, Setting setting) const;
  [[nodiscard]] std::vector<std::string> names() const;
};

}  // namespace beadwise
