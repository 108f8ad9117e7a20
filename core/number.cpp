#include "core/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.hpp"

namespace beadwise {
namespace {

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
  const char* end = text.data() + text.size();
  const auto result = fast_float::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Removes the thousands separators from the integer part `whole`. False if they are not three digits apart.
bool remove_thousands_separators(std::string& whole, char decimal) {
  const std::array<char, 3> marks{decimal == '.' ? ',' : '.', ' ', '\''};
  const std::size_t first = whole.find_first_of(marks.data(), 0, marks.size());
  if (first == std::string::npos) return true;
  const char mark = whole[first];
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) return false;
  for (std::size_t i = first; i < whole.size(); ++i) {
    if ((whole[i] == mark) != ((i - first) % 4 == 0)) return false;
  }
  std::erase(whole, mark);
  return true;
}

/// Reads `text`, which has no sign, with `decimal` as its decimal mark.
std::optional<double> parse_with(std::string_view text, char decimal) {
  const std::size_t split_at = std::min(text.find(decimal), text.size());
  std::string plain(text.substr(0, split_at));
  const bool grouped_exponent =
      text.find_first_of("eE") != std::string::npos && plain.find_first_of(".,") != std::string::npos;
  if (grouped_exponent || !remove_thousands_separators(plain, decimal)) return std::nullopt;
  if (split_at < text.size()) plain.append(".").append(text.substr(split_at + 1));
  return parse_plain(plain);
}

struct Readings {
  std::optional<double> with_point;
  std::optional<double> with_comma;
};

Readings read_both_ways(std::string_view raw) {
  const bool ascii = std::ranges::all_of(raw, [](unsigned char c) { return c < 0x80; });
  const std::string plain = ascii ? std::string() : fold(raw);
  std::string_view text = trim(ascii ? raw : plain);
  double sign = 1;
  for (const std::string_view lead : {"+", "-", "−", "–"}) {
    if (!text.starts_with(lead)) continue;
    sign = lead == "+" ? 1 : -1;
    text.remove_prefix(lead.size());
    break;
  }
  if (text.empty() || std::string_view("0123456789.,").find(text[0]) == std::string_view::npos) return {};
  Readings readings{parse_with(text, '.'), parse_with(text, ',')};
  if (readings.with_point) *readings.with_point *= sign;
  if (readings.with_comma) *readings.with_comma *= sign;
  return readings;
}

}  // namespace

std::optional<double> parse_number(std::string_view text, DecimalMark mark) {
  const bool point_is_decimal = mark == DecimalMark::point || mark == DecimalMark::point_presumed;
  if (point_is_decimal) {
    if (const auto value = parse_plain(text)) return value;
  }
  const auto [with_point, with_comma] = read_both_ways(text);
  if (!with_point || !with_comma || *with_point == *with_comma) return with_point ? with_point : with_comma;
  if (mark == DecimalMark::comma) return with_comma;
  const bool written_with_point = std::abs(*with_point) < std::abs(*with_comma);
  if (mark == DecimalMark::point || (point_is_decimal && written_with_point)) return with_point;
  return std::nullopt;
}

std::optional<double> parse_machine_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  if (const auto value = parse_plain(text)) return value;
  std::string plain(text);
  const std::size_t exponent = plain.find_first_of("dD+-", 1);
  if (exponent == std::string::npos) return std::nullopt;
  return parse_plain(plain.replace(exponent, std::isalpha(plain[exponent] & 0x7F) != 0 ? 1 : 0, "e"));
}

bool depends_on_decimal_mark(std::string_view text) {
  const auto [with_point, with_comma] = read_both_ways(text);
  return with_point && with_comma && *with_point != *with_comma;
}

DecimalMark decimal_mark_shown(std::string_view text) {
  const auto [with_point, with_comma] = read_both_ways(text);
  if (with_point.has_value() == with_comma.has_value()) return DecimalMark::unknown;
  return with_point ? DecimalMark::point : DecimalMark::comma;
}

void append_number(std::string& text, double value, int digits) {
  std::array<char, 32> buffer{};
  char* const end = buffer.data() + buffer.size();
  const auto result = digits == 0
                          ? std::to_chars(buffer.data(), end, value)
                          : std::to_chars(buffer.data(), end, value, std::chars_format::general, digits);
  text.append(buffer.data(), result.ptr);
}

std::string format_number(double value, int digits) {
  // Up to six whole digits read better than an exponent.
  if (digits > 0 && std::abs(value) >= 1 && std::abs(value) < 999'999) {
    digits = std::max(digits, static_cast<int>(std::log10(std::abs(value) + 0.5)) + 1);
  }
  std::string text;
  append_number(text, value, digits);
  return text;
}

double round_down(double value, int digits) {
  if (value == 0 || !std::isfinite(value)) return value;
  const double exponent = std::floor(std::log10(std::abs(value))) + 1 - digits;
  const double scale = std::pow(10.0, std::abs(exponent));
  // Keeps a value that is a hair below a round number, such as 0.29 * 100, from losing a whole digit.
  constexpr double kRoundingError = 1 + 1e-14;
  return exponent < 0 ? std::trunc(value * scale * kRoundingError) / scale
                      : std::trunc(value / scale * kRoundingError) * scale;
}

}  // namespace beadwise
