#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/node.hpp"

namespace beadwise {

/// A list of records as CSV text. Each record is a flat table with the same keys in the same order, and those
/// keys form the header.
std::string records_csv(const Node& records);
/// The records as rows of text below a row of their keys. Columns that are empty throughout are left out.
std::vector<std::vector<std::string>> record_cells(std::span<const Node> shown);
/// The first `most` records as aligned columns for a terminal, followed by a count of the rest.
std::string records_text(const Node& records, std::size_t most = 20);

}  // namespace beadwise
