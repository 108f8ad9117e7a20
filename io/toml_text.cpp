#include "io/toml_text.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "core/text.hpp"
#include "io/text_reader.hpp"

namespace beadwise {
namespace {

Node convert(const toml::node& value, const std::string& source, int depth) {
  const Position where{source, depth == 0 ? 0 : value.source().begin.line};
  if (depth > Node::kMostDepth)
    throw InputError(where, "values are nested more than 32 deep", "Use fewer levels");
  if (const auto* table = value.as_table()) {
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, entry] : *table) entries.emplace_back(key.str(), &entry);
    std::ranges::stable_sort(entries, [](const auto& a, const auto& b) {
      return a.second->source().begin < b.second->source().begin;
    });
    Node result = Node::table();
    for (const auto& [key, entry] : entries) result.push(convert(*entry, source, depth + 1), key);
    return std::move(result).placed(where);
  }
  if (const auto* array = value.as_array()) {
    Node result = Node::list();
    for (const auto& item : *array) result.push(convert(item, source, depth + 1));
    return std::move(result).placed(where);
  }
  if (const auto* text = value.as_string()) return Node(text->get()).placed(where);
  if (const auto* flag = value.as_boolean()) return Node(flag->get()).placed(where);
  if (const auto* whole = value.as_integer()) return Node(static_cast<double>(whole->get())).placed(where);
  if (const auto* real = value.as_floating_point(); real != nullptr && std::isfinite(real->get())) {
    return Node(real->get()).placed(where);
  }
  throw InputError(where, "dates, nan and inf have no meaning here", "Give a number, or text in quotes");
}

std::string quoted_text(const std::string& text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return stream.str();
}

std::string key_text(const std::string& key) {
  const bool bare =
      std::ranges::all_of(key, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  return bare && !key.empty() ? key : quoted_text(key);
}

std::string value_text(const Node& node) {
  if (node.kind() == Node::Kind::flag) return node.flag() ? "true" : "false";
  if (node.kind() == Node::Kind::number) return format_number(node.number(), 12);
  if (node.kind() == Node::Kind::text) return quoted_text(node.text());
  const bool table = node.kind() == Node::Kind::table;
  std::vector<std::string> pieces;
  for (const Node& child : table ? node.entries() : node.items()) {
    pieces.push_back((table ? key_text(child.key()) + " = " : "") + value_text(child));
  }
  return table ? "{ " + join(pieces) + " }" : "[" + join(pieces) + "]";
}

std::string line_of(const Node& entry) { return key_text(entry.key()) + " = " + value_text(entry) + "\n"; }

/// toml++ recurses once for each part of a dotted key, so a very long line could overflow the stack.
void refuse_long_lines(std::string_view text, const std::string& source) {
  constexpr std::size_t kLongestLine = 10'000;
  for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    if (end - start > kLongestLine)
      throw InputError({source, line}, "the line is over 10,000 bytes", "Split it into shorter lines");
    start = end + 1;
  }
}

}  // namespace

Node parse_toml(std::string_view text, const std::string& source) {
  refuse_long_lines(text, source);
  try {
    return convert(toml::parse(text), source, 0);
  } catch (const toml::parse_error& error) {
    throw InputError(
        {source, error.source().begin.line}, "not valid TOML: " + one_line(error.description()),
        R"(Write key = "text" or key = "0.2 mm" with straight quotes, and paths with forward slashes)");
  }
}

Node read_toml(const std::filesystem::path& path) {
  return parse_toml(read_text(path, std::size_t{1} << 20U), path.string());
}

// toml++ would sort the keys, so the layout is written here.
std::string to_toml(const Node& table) {
  std::string text;
  for (const Node& entry : table.entries()) {
    if (entry.kind() != Node::Kind::table) text += line_of(entry);
  }
  for (const Node& section : table.entries()) {
    if (section.kind() != Node::Kind::table || section.entries().empty()) continue;
    text += "\n[" + key_text(section.key()) + "]\n";
    for (const Node& entry : section.entries()) text += line_of(entry);
  }
  return text;
}

}  // namespace beadwise
