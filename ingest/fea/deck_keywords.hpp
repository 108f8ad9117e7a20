#pragma once

#include <optional>
#include <set>

#include "ingest/fea/deck_lines.hpp"

/// What CalculiX 2.20 makes of a deck. It passes over what it does not know with at most a warning, and
/// solves something else.
namespace beadwise {

/// ccx reads this many characters of a number, and drops the rest.
inline constexpr std::size_t kLongestNumber = 20;

/// The line's keyword without the parameters that mean nothing to ccx and cannot change the stresses; empty
/// if that is true of the whole keyword. Refuses a keyword or parameter that ccx ignores and that could
/// change them.
std::optional<Keyword> keyword_for_ccx(const DeckLine& line);

/// Refuses the lines of a solved deck that ccx has read otherwise than their author meant them.
class MisreadingGuard {
 public:
  void check_keyword(const DeckLine& line);
  void check_data(const DeckFields& fields) const;

 private:
  std::string keyword_;
  bool in_part_ = false, has_part_ = false, has_instance_ = false;
  std::set<std::string> part_sets_;  ///< Each name behind that of its kind.
};

}  // namespace beadwise
