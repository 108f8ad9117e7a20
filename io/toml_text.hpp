#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/node.hpp"

namespace beadwise {

/// The entries of each table keep the order of the text. `source` names the text in errors and positions.
Node parse_toml(std::string_view text, const std::string& source);

/// Reads and parses a TOML file. Refuses a file over 1 MiB.
Node read_toml(const std::filesystem::path& path);

/// A table as TOML, with its entries in order.
std::string to_toml(const Node& table);

}  // namespace beadwise
