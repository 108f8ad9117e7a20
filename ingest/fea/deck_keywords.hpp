#pragma once

#include <optional>
#include <set>

#include "ingest/fea/deck_lines.hpp"

/// Which keywords and parameters CalculiX 2.20 reads. It skips what it does not know with at most a warning,
/// and then solves a different model.
namespace beadwise {

/// ccx reads this many characters of a number, and drops the rest.
inline constexpr std::size_t kLongestNumber = 20;

/// The line's keyword, without the parameters that ccx ignores and that cannot change the stresses. Empty if
/// the whole keyword is of that kind. Refuses a keyword or parameter that ccx ignores and that could change
/// the stresses.
std::optional<Keyword> keyword_for_ccx(const DeckLine& line);

/// Receives the lines of a solved deck in order, and refuses any that ccx reads differently from what their
/// author meant.
class MisreadingGuard {
 public:
  void check_keyword(const DeckLine& line);
  void check_data(const DeckFields& fields) const;

 private:
  std::string keyword_;
  bool in_part_ = false, has_part_ = false, has_instance_ = false;
  /// The sets defined within the part, each as "NSET" or "ELSET" followed by its name.
  std::set<std::string> part_sets_;
};

}  // namespace beadwise
