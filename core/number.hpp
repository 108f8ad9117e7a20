#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace beadwise {

/// Stands for a value that was not given or measured; comments call such a value "missing". It is a NaN, so
/// it propagates through arithmetic and is never equal to itself: test for it with `is_known`.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

inline bool is_known(double value) { return !std::isnan(value); }

/// How to read numbers such as 1.200 and 1,200, whose separator could be a decimal mark or a thousands
/// separator. Numbers that are not ambiguous read the same under all four values.
enum class DecimalMark : std::uint8_t {
  point,
  comma,
  point_presumed,  ///< 1.200 is 1.2, and 1,200 is ambiguous.
  unknown,         ///< Both 1.200 and 1,200 are ambiguous.
};

/// Parses a finite number as people write it: with either decimal mark, thousands separators or a typographic
/// minus. Empty if the text is anything else, or is ambiguous under `mark`.
std::optional<double> parse_number(std::string_view text, DecimalMark mark = DecimalMark::point_presumed);

/// Parses a finite number as programs write it, including Fortran's exponents 1.5D3 and 1.5-100. Spaces
/// around it are allowed. Empty for any other text.
std::optional<double> parse_machine_number(std::string_view text);

/// True for a number that reads differently with a decimal point and with a decimal comma.
bool depends_on_decimal_mark(std::string_view text);

/// The decimal mark of a number that is valid under only one of the two, such as "1,5"; otherwise `unknown`.
DecimalMark decimal_mark_shown(std::string_view text);

/// Appends the number with `digits` significant digits. If `digits` is 0, it gets the fewest digits that read
/// back as the same double.
void append_number(std::string& text, double value, int digits = 0);

/// As `append_number`, but a number from 1 to a million keeps all its integer digits and gets no exponent.
std::string format_number(double value, int digits = 4);

/// Rounds toward zero to `digits` significant digits.
double round_down(double value, int digits);

}  // namespace beadwise
