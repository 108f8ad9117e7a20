#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

namespace beadwise {

/// A row of a table that names the values of an enumeration.
template <class Value>
struct Choice {
  std::string_view name;
  Value value;
};

/// The `name` of each row of a table.
template <class Table>
std::vector<std::string> names_in(const Table& table) {
  std::vector<std::string> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

/// The row whose name is `name`, ignoring letter case and the difference between '-', '_' and a space.
/// Otherwise throws an `InputError` that lists the valid names and calls the choice `what`, such as "basis".
template <class Table>
const auto& choose(const Table& table, std::string_view name, std::string_view what, const Position& where) {
  const auto spelling = [](std::string_view text) {
    std::string folded = fold(text);
    std::ranges::replace_if(
        folded, [](char c) { return c == '_' || c == ' '; }, '-');
    return folded;
  };
  for (const auto& row : table) {
    if (spelling(row.name) == spelling(name)) return row;
  }
  throw InputError(where, "unknown " + std::string(what) + " " + quote(name),
                   "Choose from: " + join(names_in(table)));
}

/// The name of `value`, which must be in the table.
template <class Table, class Value>
std::string name_in(const Table& table, Value value) {
  return std::string(std::ranges::find_if(table, [&](const auto& row) { return row.value == value; })->name);
}

}  // namespace beadwise
