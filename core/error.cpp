#include "core/error.hpp"

namespace beadwise {
namespace {

std::string prefix(const Position& where) { return where.source.empty() ? "" : where.text() + ": "; }

}  // namespace

std::string Position::text() const { return line == 0 ? source : source + ":" + std::to_string(line); }

InputError::InputError(const Position& where, const std::string& problem, const std::string& remedy)
    : std::runtime_error(prefix(where) + problem + ". " + remedy + ".") {}

std::string Finding::text() const { return prefix(where) + message; }

std::string list_lines(const std::vector<std::size_t>& lines) {
  constexpr std::size_t kMostListed = 8;
  std::string text = lines.size() == 1 ? "line " : "lines ";
  for (std::size_t i = 0; i < lines.size() && i < kMostListed; ++i) {
    text += (i > 0 ? ", " : "") + std::to_string(lines[i]);
  }
  if (lines.size() > kMostListed) text += " and " + std::to_string(lines.size() - kMostListed) + " more";
  return text;
}

}  // namespace beadwise
