#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace beadwise {

/// Removes spaces and ASCII control characters from both ends.
std::string_view trim(std::string_view text);

/// The Unicode compatibility form (NFKC): full-width digits, superscripts and no-break spaces become plain.
std::string normalize(std::string_view text);

/// The form in which names are compared: normalised, lower case, trimmed, without invisible characters.
std::string fold(std::string_view text);

/// The file's extension in lower case, with its dot: ".csv".
std::string extension_of(const std::filesystem::path& path);

/// Converts ASCII letters only, which suffices for the keywords of solver files and G-code.
std::string to_upper(std::string_view text);

/// Replaces control characters by spaces, so that the text is safe in a comment line or on a terminal.
std::string one_line(std::string_view text);

/// The text as one line of ASCII: accents are dropped, ° becomes "deg", and any other character becomes '?'.
std::string to_ascii(std::string_view text);

/// The text in quotes for a message, on one line and cut if long.
std::string quote(std::string_view text);

/// Splits at each separator, trims the pieces and drops empty ones, so it is not suitable for CSV rows.
std::vector<std::string> split(std::string_view text, char separator);

/// Whether `word` is in a list such as "|node|element|". The list must start and end with a bar.
bool is_listed(std::string_view word, std::string_view list);

std::string join(const std::vector<std::string>& pieces, std::string_view separator = ", ");

/// Breaks the text into lines of at most `width` bytes, at spaces where there are any.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

/// A count with its noun, whose plural must be regular: "1 coupon", "2 coupons".
std::string count_of(std::size_t count, std::string_view noun);

/// Rows as indented, aligned columns for a terminal.
std::string align_columns(const std::vector<std::vector<std::string>>& rows);

}  // namespace beadwise
