#include "core/error.hpp"

namespace beadwise {
namespace {

std::string prefix(const Position& where) { return where.source.empty() ? "" : where.text() + ": "; }

std::string error_text(const Position& where, const std::string& problem, const std::string& remedy) {
  return prefix(where) + problem + ". " + remedy + ".";
}

}  // namespace

std::string Position::text() const { return line == 0 ? source : source + ":" + std::to_string(line); }

InputError::InputError(Position where, std::string problem, Message remedy)
    : std::runtime_error(error_text(where, problem, remedy.text())),
      where_(std::move(where)),
      problem_(std::move(problem)),
      remedy_(std::move(remedy)) {}

std::string InputError::text(const ParameterSpelling& spelling) const {
  return error_text(where_, problem_, remedy_.text(spelling));
}

ParameterError::ParameterError(std::string name, std::string predicate, Message remedy)
    : InputError({}, name + " " + predicate, std::move(remedy)),
      name_(std::move(name)),
      predicate_(std::move(predicate)) {}

MissingParameter::MissingParameter(const std::string& name, std::string reason)
    : ParameterError(name, "is missing: " + reason, "Give it with " + parameter(name)),
      reason_(std::move(reason)) {}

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
