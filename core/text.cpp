#include "core/text.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>

namespace beadwise {
namespace {

std::string apply_form(const icu::Normalizer2* (*form)(UErrorCode&), std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  form(status)->normalizeUTF8(0, {text.data(), static_cast<std::int32_t>(text.size())}, sink, nullptr,
                              status);
  return result;
}

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::size_t character_count(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string normalize(std::string_view text) { return apply_form(icu::Normalizer2::getNFKCInstance, text); }

std::string fold(std::string_view text) {
  return std::string(trim(apply_form(icu::Normalizer2::getNFKCCasefoldInstance, text)));
}

std::string extension_of(const std::filesystem::path& path) { return fold(path.extension().string()); }

std::string to_upper(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), [](unsigned char c) { return std::toupper(c); });
  return result;
}

std::string one_line(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return result;
}

std::string to_ascii(std::string_view text) {
  const std::string decomposed = apply_form(icu::Normalizer2::getNFKDInstance, one_line(text));
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(decomposed);
  std::string result;
  for (std::int32_t i = 0; i < wide.length(); i = wide.moveIndex32(i, 1)) {
    const UChar32 character = wide.char32At(i);
    if (character == U'°') {
      result += "deg";
    } else if (u_charType(character) != U_NON_SPACING_MARK) {
      result.push_back(character < 0x7F ? static_cast<char>(character) : '?');
    }
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  if (text.size() <= kLongest) return "\"" + one_line(text) + "\"";
  std::size_t end = kLongest;
  while (end > 0 && !starts_character(text[end])) --end;
  return "\"" + one_line(text.substr(0, end)) + "...\"";
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (const std::string_view piece = trim(text.substr(0, end)); !piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

bool is_listed(std::string_view word, std::string_view list) {
  return list.find("|" + std::string(word) + "|") != std::string_view::npos;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string result;
  for (std::size_t i = 0; i < pieces.size(); ++i) result.append(i > 0 ? separator : "").append(pieces[i]);
  return result;
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (text = trim(text); !text.empty();) {
    std::size_t end = text.size() <= width ? text.size() : std::min(text.rfind(' ', width), width);
    while (end > 1 && end < text.size() && !starts_character(text[end])) --end;
    lines.emplace_back(trim(text.substr(0, end)));
    text = trim(text.substr(end));
  }
  return lines;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string align_columns(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], character_count(row[i]));
  }
  std::string result;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      result.append("  ").append(one_line(row[i])).append(widths[i] - character_count(row[i]), ' ');
    }
    result.erase(result.find_last_not_of(' ') + 1).push_back('\n');
  }
  return result;
}

}  // namespace beadwise
