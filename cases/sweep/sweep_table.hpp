#pragma once

#include "cases/workflows/sweep.hpp"

namespace beadwise {

/// The cases of a sweep as the rows of a table and as surface files. Const calls are safe from any thread.
class SweepTable {
 public:
  /// `spelling` is for the errors of the cases that fail.
  SweepTable(Sweep sweep, ParameterSpelling spelling);

  struct Entry {
    std::string rows;     ///< One for each load.
    std::string surface;  ///< A .vtp file; empty if the case failed or none is wanted.
    std::string failure;
    double reserve = kMissing;  ///< The lowest over the loads.
    bool extrapolated = false;
  };

  [[nodiscard]] std::size_t size() const { return sweep_.size(); }
  [[nodiscard]] std::size_t rows_each() const { return std::max<std::size_t>(sweep_.loads.size(), 1); }
  [[nodiscard]] std::string header() const;
  /// Works out one case.
  [[nodiscard]] Entry entry(std::size_t index) const;

 private:
  Sweep sweep_;
  std::vector<std::string> factors_;
  ParameterSpelling spelling_;
};

}  // namespace beadwise
