#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/node.hpp"

namespace beadwise {

/// A list of records, which are flat tables with the same keys, as a CSV file with those keys for a header.
std::string records_csv(const Node& records);
/// A row of keys and then one for each record, without the columns that are empty.
std::vector<std::vector<std::string>> record_cells(std::span<const Node> shown);
/// The first records as aligned columns for a terminal.
std::string records_text(const Node& records, std::size_t most = 20);

}  // namespace beadwise
