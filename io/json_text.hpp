#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/node.hpp"

namespace beadwise {

/// `source` names the text in errors and in the positions of the nodes.
Node parse_json(std::string_view text, const std::string& source);

/// Reads and parses a JSON file. Refuses a file over 64 MiB.
Node read_json(const std::filesystem::path& path);

/// Indented JSON. A list or table stays on one line if it is short, and so does any list of numbers.
std::string to_json(const Node& node);
/// JSON on a single line, with a line end.
std::string to_json_line(const Node& node);

}  // namespace beadwise
