#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace beadwise {

/// Stands for a value that was not given or measured.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

inline bool is_known(double value) { return !std::isnan(value); }

/// Settles numbers such as 1.200 and 1,200, whose mark could be a decimal or a thousands mark.
/// Every other spelling reads the same under all four.
enum class DecimalMark : std::uint8_t {
  point,
  comma,
  point_presumed,  ///< 1.200 is 1.2, and 1,200 is ambiguous.
  unknown,         ///< Both are ambiguous.
};

/// A finite number as people write it: either decimal mark, grouped thousands, a typographic minus.
/// Empty if the text is anything else, or ambiguous under `mark`.
std::optional<double> parse_number(std::string_view text, DecimalMark mark = DecimalMark::point_presumed);

/// A finite number as programs write it, with Fortran's 1.5D3 and 1.5-100. Spaces around it are allowed.
std::optional<double> parse_machine_number(std::string_view text);

/// True for a number that reads differently with a decimal point and with a decimal comma.
bool depends_on_decimal_mark(std::string_view text);

/// The decimal mark that this number proves its writer used, or `unknown`.
DecimalMark decimal_mark_shown(std::string_view text);

/// Appends the number with `digits` significant digits, or with all that it needs if `digits` is 0.
void append_number(std::string& text, double value, int digits = 0);

std::string format_number(double value, int digits = 4);

/// Rounds toward zero to `digits` significant digits.
double round_down(double value, int digits);

}  // namespace beadwise
