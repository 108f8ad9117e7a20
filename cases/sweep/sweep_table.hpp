#pragma once

#include "cases/workflows/sweep.hpp"

namespace beadwise {

/// The cases of a sweep as the rows of a table and as surface files. Const calls are safe from any thread.
class SweepTable {
 public:
  /// `spelling` spells the parameters in the error messages of cases that fail.
  SweepTable(Sweep sweep, ParameterSpelling spelling);

  struct Entry {
    std::string rows;           ///< CSV text, with a row for each load case.
    std::string surface;        ///< A .vtp file; empty if the case failed or none is wanted.
    std::string failure;        ///< Why the case could not be computed; empty if it could.
    double reserve = kMissing;  ///< The lowest reserve factor over the load cases.
    bool extrapolated = false;
  };

  [[nodiscard]] std::size_t size() const { return sweep_.size(); }
  [[nodiscard]] std::size_t rows_each() const { return std::max<std::size_t>(sweep_.loads.size(), 1); }
  [[nodiscard]] std::string header() const;
  /// Computes one case.
  [[nodiscard]] Entry entry(std::size_t index) const;

 private:
  Sweep sweep_;
  std::vector<std::string> factors_;
  ParameterSpelling spelling_;
};

}  // namespace beadwise
