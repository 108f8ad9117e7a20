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

/// The values are the `strength` column, or the only column. They are in MPa unless the header says
/// otherwise.
Samples read_samples(const std::filesystem::path& path, TableOptions options);

}  // namespace beadwise
