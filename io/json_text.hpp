#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/node.hpp"

namespace beadwise {

Node parse_json(std::string_view text, const std::string& source);

/// Refuses a file over 64 MiB.
Node read_json(const std::filesystem::path& path);

/// Indented JSON, with each list or table of plain values on one line if it is short or all numbers.
std::string to_json(const Node& node);
std::string to_json_line(const Node& node);

}  // namespace beadwise
