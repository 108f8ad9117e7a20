#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

/// One way to read a column header as a name and a unit.
struct HeaderReading {
  std::string name;  ///< As `name_key` gives it.
  std::string unit;  ///< Empty if the whole header is the name.
  bool bracketed;    ///< The unit stood in brackets, so it was surely meant as one.
};

/// A name without case, spaces and punctuation, and without words such as "avg" that do not change its
/// meaning.
std::string name_key(std::string_view name);

/// The readings of "Speed [mm/min]", "speed_mm_min", "Speed in mm/min" and the like, longest name first.
std::vector<HeaderReading> read_header(std::string_view header);

/// What a header such as "UTS std. dev. [MPa]", "CV %" or "SEM" says.
struct DeviationHeader {
  std::string owner;     ///< The key of the rest of its name, which may be empty.
  bool percent = false;  ///< Of the mean.
  bool relative = false;
  bool of_mean = false;  ///< A standard error.
};
std::optional<DeviationHeader> deviation_of(std::string_view header);

/// The text of a cell in a row of units, without brackets.
std::string bare_unit(std::string_view text);

}  // namespace beadwise
