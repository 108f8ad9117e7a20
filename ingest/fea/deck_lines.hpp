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

/// A keyword line, in which letter case, spaces and quotes do not count.
class Keyword {
 public:
  struct Parameter {
    std::string key;  ///< In the plain form.
    std::string typed_key, typed_value;
  };

  Keyword() = default;
  explicit Keyword(std::string_view line);

  /// The form in which names are compared.
  static std::string plain(std::string_view text);
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] std::string as_typed(std::string_view key) const;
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

/// A line that is no comment, and where the user typed it.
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

/// Passes on each line, and follows *INCLUDE up to 16 deep. Returns the files that were read.
std::vector<std::filesystem::path> read_deck_lines(const std::filesystem::path& path,
                                                   const DeckLineSink& sink);

/// Lines that are kept to be read again.
class DeckText {
 public:
  /// Adds `text` as if it stood where `origin` does.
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

/// The fields between the commas of a line of data. They hold for as long as the line does.
class DeckFields {
 public:
  void split(const DeckLine& line);

  [[nodiscard]] std::size_t size() const { return fields_.size(); }
  /// Empty beyond the last.
  [[nodiscard]] std::string_view operator[](std::size_t field) const {
    return field < fields_.size() ? fields_[field] : std::string_view();
  }
  [[nodiscard]] bool is_number(std::size_t field) const;
  /// An empty field is zero.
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
