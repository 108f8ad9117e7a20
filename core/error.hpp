#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/message.hpp"

namespace beadwise {

/// Where an input came from: a file and line, or a command-line option.
struct Position {
  std::string source;
  std::size_t line = 0;    ///< Counted from 1; 0 when no line applies.
  bool is_option = false;  ///< Whether `source` names an option, and not a file.

  [[nodiscard]] std::string text() const;
};

/// A fault in what the user gave. The program exits with status 2.
///
/// `what()` reads "FILE:LINE: PROBLEM. REMEDY." A front end that has names of its own for parameters calls
/// `text`.
class InputError : public std::runtime_error {
 public:
  /// `problem` and `remedy` are sentences without their full stops. `where` is empty for a value in memory.
  InputError(Position where, std::string problem, Message remedy);

  [[nodiscard]] const Position& where() const { return where_; }
  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] const Message& remedy() const { return remedy_; }
  /// The same text as `what()`, with each parameter written as `spelling` writes it.
  [[nodiscard]] std::string text(const ParameterSpelling& spelling) const;

 private:
  Position where_;
  std::string problem_;
  Message remedy_;
};

/// A fault in the value of one parameter of a workflow. A front end can point to where the user typed it.
class ParameterError : public InputError {
 public:
  /// `predicate` follows the parameter's name, as in "is negative".
  ParameterError(std::string name, std::string predicate, Message remedy);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& predicate() const { return predicate_; }

 private:
  std::string name_, predicate_;
};

/// A parameter that is optional in general, and that this input needs.
class MissingParameter : public ParameterError {
 public:
  /// `reason` says why it is needed, as in "the G-code does not state it".
  MissingParameter(const std::string& name, std::string reason);

  [[nodiscard]] const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
};

/// A warning: something in the input that the user should know about, but that does not stop the run.
struct Finding {
  Position where;
  std::string message;
  bool leaves_gap = false;     ///< Part of the structure or of its loads goes unchecked.
  bool voids_verdict = false;  ///< The part must not be reported as safe, whatever its reserve factor.
  /// The same message with its parameters unspelt, if it names any, for a front end to spell them its own
  /// way.
  std::optional<Message> wording;

  [[nodiscard]] std::string text() const;
};

/// A finding with both `leaves_gap` and `voids_verdict` set.
inline Finding verdict_voiding_finding(Position where, std::string message) {
  return {std::move(where), std::move(message), true, true};
}

/// Line numbers for a message: "line 4", or "lines 4, 9, 12". A long list ends like "and 30 more".
std::string list_lines(const std::vector<std::size_t>& lines);

/// A finding whose message names parameters.
inline Finding finding_with_parameters(Position where, Message message) {
  std::string text = message.text();
  return {.where = std::move(where), .message = std::move(text), .wording = std::move(message)};
}

}  // namespace beadwise
