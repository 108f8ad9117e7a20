#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "mechanics/mesh/mesh.hpp"

/// The lines of a CalculiX or Abaqus deck.
namespace beadwise {

/// A keyword line, such as "*SOLID SECTION, ELSET=A". Letter case, spaces and quotes are not significant.
class Keyword {
 public:
  struct Parameter {
    std::string key;  ///< In the form of `plain`.
    std::string typed_key, typed_value;
  };

  Keyword() = default;
  explicit Keyword(std::string_view line);

  /// The form in which names are compared: upper case, without spaces and quotes.
  static std::string plain(std::string_view text);
  /// `key` must be in the plain form, here and in the lookups below.
  [[nodiscard]] bool has(std::string_view key) const;
  /// A parameter's value as the user typed it, without quotes; empty if the parameter is absent.
  [[nodiscard]] std::string as_typed(std::string_view key) const;
  /// A parameter's value in the plain form; empty if the parameter is absent.
  [[nodiscard]] std::string operator[](std::string_view key) const { return plain(as_typed(key)); }
  /// Whether the name is one of those between bars, as in "|NODE|ELEMENT|".
  [[nodiscard]] bool is_among(std::string_view names) const { return is_listed(name, names); }

  void set(std::string_view key, std::string_view value);
  void erase(std::string_view key);
  [[nodiscard]] std::string text() const;

  std::string name;        ///< In the plain form, without the asterisk.
  std::string typed_name;  ///< With the asterisk.
  std::vector<Parameter> parameters;
};

/// A keyword or data line, and where the user typed it. It owns nothing, and is valid only during the call
/// that receives it.
struct DeckLine {
  std::string_view text;
  const Keyword* keyword;  ///< Null for a line of data.
  std::string_view file;
  std::size_t number;

  [[nodiscard]] Position where() const { return {std::string(file), number}; }
  [[noreturn]] void refuse(const std::string& problem, const std::string& remedy) const {
    throw InputError(where(), problem, remedy);
  }
};

using DeckLineSink = std::function<void(const DeckLine& line)>;

/// Passes each line that is not blank or a comment to `sink`, and follows *INCLUDE up to 16 levels deep.
/// Returns the files that were read.
std::vector<std::filesystem::path> read_deck_lines(const std::filesystem::path& path,
                                                   const DeckLineSink& sink);

/// Stores lines with their positions, so that they can be read again.
class DeckText {
 public:
  /// Adds `text` with the file and line number of `origin`.
  void add(std::string_view text, const DeckLine& origin);
  void replay(const DeckLineSink& sink) const;

 private:
  struct Origin {
    std::uint32_t file, number;
  };
  std::string text_;
  std::vector<Origin> origins_;
  std::vector<std::string> files_;
};

/// The comma-separated fields of a data line. They refer to the line's text, and are valid only as long as it
/// is.
class DeckFields {
 public:
  void split(const DeckLine& line);

  [[nodiscard]] std::size_t size() const { return fields_.size(); }
  /// Empty for a field beyond the last.
  [[nodiscard]] std::string_view operator[](std::size_t field) const {
    return field < fields_.size() ? fields_[field] : std::string_view();
  }
  [[nodiscard]] bool is_number(std::size_t field) const;
  /// An empty or absent field is zero. Refuses any other field that is not a number.
  [[nodiscard]] double number(std::size_t field) const;
  [[nodiscard]] Vector3 vector(std::size_t first) const {
    return {number(first), number(first + 1), number(first + 2)};
  }
  [[nodiscard]] Label label(std::size_t field) const;
  [[nodiscard]] const DeckLine& line() const { return line_; }

 private:
  DeckLine line_{};
  std::vector<std::string_view> fields_;
};

/// The label that `field` holds; any error points to `line`.
Label label_in(std::string_view field, const DeckLine& line);

}  // namespace beadwise
