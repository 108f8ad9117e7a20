#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cases/workflows/tensile.hpp"
#include "lab/log_reduction.hpp"
#include "materials/tables/setting_table.hpp"

namespace beadwise {

/// A sheet of prints or specimens, to which logs and tests are matched by the names of their files.
class LabJoin {
 public:
  LabJoin(const std::filesystem::path& sheet, const TableOptions& options);

  void add_log(const ReducedLog& reduced);
  /// `records` are the specimens of the file. A section that the sheet states replaces that of the records.
  void add_tests(const std::filesystem::path& file, std::vector<TensileRecord> records,
                 const TensileOptions& options);

  struct Result {
    std::string csv;  ///< The sheet's columns and the results, with a row for each specimen.
    std::size_t specimens = 0, with_log = 0, with_test = 0;
    std::vector<Finding> unmatched;
    std::vector<Finding> findings;
  };
  /// The joined table. If logs or tests are expected, each print or specimen without one is listed as
  /// unmatched.
  [[nodiscard]] Result finish(bool expects_logs, bool expects_tests) const;

 private:
  struct Row {
    std::vector<std::string> cells;
    std::size_t line;
    double area;
  };
  struct Test {
    std::string file;
    double strength, modulus, apparent_modulus;
  };
  /// One print job. Its maps are keyed by specimen number, from 1 in the order of printing.
  struct Print {
    std::string label;
    std::map<std::size_t, Row> rows;  ///< Only one row if the sheet lists prints, not specimens.
    std::map<std::size_t, Test> tests;
    bool numbers_known = true;      ///< False once a test took the next free number.
    bool counts_from_zero = false;  ///< The sheet or the file names number its specimens from 0.
    std::string log;                ///< The file name of its sensor log.
    std::vector<Stretch> runs;      ///< The stretches of that log that each printed a coupon.
  };
  /// What a file may be named after. Specimen 0 is the whole print.
  struct Target {
    std::size_t print, specimen;
  };

  void add_row(const RowBlock& block, std::size_t row,
               std::map<std::vector<std::string>, std::size_t>& print_indices);
  void add_label(const std::string& label, Target target);
  std::optional<Target> target_of(const std::filesystem::path& file);
  [[nodiscard]] const Row* row_of(const Print& print, std::size_t specimen) const;
  /// The run of each specimen. If runs and specimens cannot be paired in order, each gets the mean of all
  /// runs.
  [[nodiscard]] std::map<std::size_t, Stretch> pair_runs(const Print& print, Result& result) const;

  SettingTable sheet_;
  bool lists_specimens_;
  std::vector<Print> prints_;
  std::vector<std::vector<std::string>> labels_;
  std::vector<Target> targets_;
  std::vector<Finding> unmatched_, findings_;
};

}  // namespace beadwise
