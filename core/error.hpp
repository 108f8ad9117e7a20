#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace beadwise {

/// Where an input came from: a file and line, or a command-line option.
struct Position {
  std::string source;
  std::size_t line = 0;  ///< From 1; 0 when no line applies.

  [[nodiscard]] std::string text() const;
};

/// A fault in what the user gave. The program exits with status 2.
class InputError : public std::runtime_error {
 public:
  /// `problem` and `remedy` are sentences without their full stops.
  InputError(const Position& where, const std::string& problem, const std::string& remedy);
};

/// Something in the input that the user should know of, though the run goes on.
struct Finding {
  Position where;
  std::string message;
  bool leaves_gap = false;     ///< Part of the structure or of its loads goes unchecked.
  bool voids_verdict = false;  ///< The numbers cannot show that the part holds, however good they look.

  [[nodiscard]] std::string text() const;
};

/// A finding that leaves a gap and voids the verdict.
inline Finding voiding(Position where, std::string message) {
  return {std::move(where), std::move(message), true, true};
}

/// "line 4" or "lines 4, 9, 12 and 30 more".
std::string list_lines(const std::vector<std::size_t>& lines);

}  // namespace beadwise
