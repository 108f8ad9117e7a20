#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "learn/regressors/rows.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {

/// An input of the regressors and of the statistics, in its customary unit.
struct Factor {
  std::string name;
  Dimension dimension;
  std::function<double(const Operation& operation)> of;
  std::function<void(Setting& setting, double si)> set;
  bool chosen;                      ///< By the user, and not measured.
  std::vector<std::string> levels;  ///< Of a label, whose value is its place among them.

  [[nodiscard]] double value(const Operation& operation) const { return customary(of(operation), dimension); }
  /// "0.4 mm", or a level, for a value in the customary unit.
  [[nodiscard]] std::string text(double value) const;
  /// "nozzle [mm]".
  [[nodiscard]] std::string title() const;
};

std::span<const Factor> built_in_factors();

/// Some of the factors, as the columns of a table.
struct Factors {
  std::vector<const Factor*> list;

  /// Those that differ among the operations, or else the first. The speed ratio counts only if it was
  /// measured, and temperature only `with_temperature`.
  static Factors varied_in(std::span<const Factor> all, std::span<const Operation> operations,
                           bool with_temperature);

  [[nodiscard]] Rows rows(std::span<const Operation> operations) const;
  /// `setting` with the values of a row.
  [[nodiscard]] Setting apply(std::span<const double> row, Setting setting) const;
  [[nodiscard]] std::vector<std::string> names() const;
};

}  // namespace beadwise
