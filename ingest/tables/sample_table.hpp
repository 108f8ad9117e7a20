#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "io/tables/column_table.hpp"

namespace beadwise {

/// Strengths of replicate specimens, by the label in the table's `group` column.
struct Samples {
  std::map<std::string, std::vector<double>> groups;
  std::vector<Finding> findings;
};

/// Reads the strengths from the `strength` column, or from the only column. The table's values are taken as
/// MPa unless its header says otherwise. Without a `group` column, all are in one group with an empty label.
Samples read_samples(const std::filesystem::path& path, TableOptions options);

}  // namespace beadwise
