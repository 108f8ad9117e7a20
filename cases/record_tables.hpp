#pragma once

#include <string>

#include "core/node.hpp"

namespace beadwise {

/// A list of records, which are flat tables with the same keys, as a CSV file with those keys for a header.
std::string records_csv(const Node& records);
/// The first of them as aligned columns for a terminal, without the columns that are empty.
std::string records_text(const Node& records, std::size_t most = 20);

}  // namespace beadwise
