#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

/// One way to read a column header as a name and a unit.
struct HeaderReading {
  std::string name;  ///< In the form of `name_key`.
  std::string unit;  ///< Empty if the whole header is the name.
  bool bracketed;    ///< The unit stood in brackets, so it was surely meant as one.
};

/// The form in which headers are compared: lower case, without spaces and punctuation, and without words such
/// as "avg" that do not change the meaning. "Avg. Print Speed" gives "printspeed".
std::string name_key(std::string_view name);

/// Every way to split a header such as "Speed [mm/min]", "speed_mm_min" or "Speed in mm/min" into a name and
/// a unit, longest name first. The units are not checked.
std::vector<HeaderReading> read_header(std::string_view header);

/// The meaning of a header for a measure of scatter, such as "UTS std. dev. [MPa]", "CV %" or "SEM".
struct DeviationHeader {
  std::string quantity;         ///< The `name_key` of the quantity that scatters; empty if none is named.
  bool percent = false;         ///< The header has a percent sign.
  bool relative = false;        ///< The values are relative to the mean: a coefficient of variation.
  bool standard_error = false;  ///< The values are standard errors of the mean.
};
/// Empty if the header does not name a measure of scatter.
std::optional<DeviationHeader> deviation_of(std::string_view header);

/// The text of a cell in a row of units, without brackets.
std::string bare_unit(std::string_view text);

}  // namespace beadwise
