#pragma once

#include <span>
#include <string>
#include <vector>

#include "learn/regressors/rows.hpp"
#include "solver/stage.hpp"

namespace beadwise {

/// An input of the regressors and of the statistics, in its customary unit.
struct Factor {
  std::string_view name;
  Dimension dimension;
  double (*of)(const Operation& operation);
  void (*set)(Setting& setting, double si);
  bool chosen;  ///< By the user, and not measured.

  [[nodiscard]] double value(const Operation& operation) const { return customary(of(operation), dimension); }
  /// "nozzle [mm]".
  [[nodiscard]] std::string title() const;
};

std::span<const Factor> all_factors();

/// Some of the factors, as the columns of a table.
struct Factors {
  std::vector<const Factor*> list;

  /// Those that differ among the operations, or else the first. The speed ratio counts only if it was
  /// measured, and temperature only `with_temperature`.
  static Factors varied_in(std::span<const Operation> operations, bool with_temperature);

  [[nodiscard]] Rows rows(std::span<const Operation> operations) const;
  /// `setting` with the values of a row.
  [[nodiscard]] Setting apply(std::span<const double> row, Setting setting) const;
  [[nodiscard]] std::vector<std::string> names() const;
};

}  // namespace beadwise
