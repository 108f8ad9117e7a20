#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/node.hpp"

namespace beadwise {

/// Entries come in the order of their lines.
Node parse_toml(std::string_view text, const std::string& source);

/// Refuses a file over 1 MiB.
Node read_toml(const std::filesystem::path& path);

/// A table as TOML, with its entries in order.
std::string to_toml(const Node& table);

}  // namespace beadwise
