#pragma once

#include "cases/workflows/check.hpp"
#include "ingest/stress_files.hpp"
#include "io/output/output_files.hpp"

namespace beadwise {

struct TableCheck {
  std::vector<std::string> case_names;
  CheckTally tally;  ///< Its places are the lines of the first table.
  std::vector<Finding> findings;
};

/// Streams tables of stresses through a judge, and writes the first one out with its verdicts added. The
/// other tables are further load cases at the same places, row by row.
TableCheck check_tables(const std::vector<std::filesystem::path>& paths, const ResultOptions& options,
                        const TableOptions& table_options, const StressJudge& judge, PendingFile& file);

}  // namespace beadwise
