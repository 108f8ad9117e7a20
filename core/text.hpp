#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

std::string_view trim(std::string_view text);

/// Unicode compatibility form: full-width digits, superscripts and no-break spaces become plain.
std::string normalize(std::string_view text);

/// The form in which names are compared: normalised, lower case, trimmed, without invisible characters.
std::string fold(std::string_view text);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// For the keywords of solver files, which are ASCII.
std::string to_upper(std::string_view text);

/// Control characters become spaces, so that the text is safe in a comment line or on a terminal.
std::string one_line(std::string_view text);

/// One line of ASCII: accents are dropped, and any other character becomes '?'.
std::string to_ascii(std::string_view text);

/// The text in quotes for a message, on one line and cut if long.
std::string quote(std::string_view text);

/// Splits at each separator and drops empty pieces.
std::vector<std::string> split(std::string_view text, char separator);

/// Whether the word is one of those between bars, as in "|node|element|".
bool is_listed(std::string_view word, std::string_view list);

std::string join(const std::vector<std::string>& pieces, std::string_view separator = ", ");

/// Lines of at most `width` bytes, broken at spaces where there are any.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

/// "1 coupon", "2 coupons".
std::string count_of(std::size_t count, std::string_view noun);

/// Rows as indented, aligned columns for a terminal.
std::string align_columns(const std::vector<std::vector<std::string>>& rows);

}  // namespace beadwise
