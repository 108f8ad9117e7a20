#pragma once

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>

namespace beadwise {

/// The parameters of one G-code command, such as "X10 Y5 E0.2", in the file's units. `has` and `get` take an
/// upper-case letter.
class GcodeWords {
 public:
  /// Parses the text after the command, up to any checksum. False if it holds anything but letters, their
  /// numbers and comments in parentheses. A number of 1e9 or more is invalid too.
  bool read(std::string_view text) {
    given_ = 0;
    for (const char *at = text.data(), *end = at + text.size(); at < end && *at != '*';) {
      const char c = *at++;
      if (c == ' ' || c == '\t') continue;
      if (c == '(') {
        at = std::min(std::find(at, end, ')'), end - 1) + 1;
        continue;
      }
      const auto letter = static_cast<unsigned>((c | 0x20) - 'a');
      if (letter >= values_.size()) return false;
      while (at < end && (*at == ' ' || *at == '+')) ++at;
      // In G-code an E after digits is the extruder axis, not an exponent.
      const auto result = fast_float::from_chars(at, end, values_[letter], fast_float::chars_format::fixed);
      if (result.ec != std::errc()) continue;
      if (!(std::abs(values_[letter]) < 1e9)) return false;
      given_ |= 1U << letter;
      at = result.ptr;
    }
    return true;
  }
  [[nodiscard]] bool has(char letter) const {
    return (given_ >> static_cast<unsigned>(letter - 'A') & 1U) != 0;
  }
  [[nodiscard]] double get(char letter, double otherwise = 0) const {
    return has(letter) ? values_[static_cast<std::size_t>(letter - 'A')] : otherwise;
  }

 private:
  std::array<double, 26> values_{};
  std::uint32_t given_ = 0;
};

/// Removes a letter and its whole number, such as G1 or N120, from the start of a line and returns them. For
/// any other start, such as a macro or G29.1, the letter is 0 and the line is left unchanged.
inline std::pair<char, int> take_command(std::string_view& line) {
  int number = 0;
  std::size_t at = 1;
  for (; at < line.size() && at < 10 && line[at] >= '0' && line[at] <= '9'; ++at)
    number = 10 * number + line[at] - '0';
  if (at == 1 || (at < line.size() && line[at] == '.')) return {};
  const auto letter = static_cast<char>(line[0] & ~0x20);
  line.remove_prefix(at);
  return {letter, number};
}

}  // namespace beadwise
