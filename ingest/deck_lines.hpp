#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/line_reader.hpp"

namespace beadwise {

/// A keyword line of a CalculiX or Abaqus deck, in which letter case and spaces do not count.
class Keyword {
 public:
  Keyword() = default;
  explicit Keyword(std::string_view line);

  static std::string plain(std::string_view text);
  [[nodiscard]] bool has(const std::string& key) const { return parameters_.contains(key); }
  [[nodiscard]] std::string as_typed(const std::string& key) const {
    return has(key) ? parameters_.at(key) : "";
  }
  [[nodiscard]] std::string operator[](const std::string& key) const { return plain(as_typed(key)); }

  std::string name;

 private:
  std::map<std::string, std::string> parameters_;
};

/// `keyword` is null for a line of data.
using DeckLineSink =
    std::function<void(std::string_view line, const Keyword* keyword, const LineReader& reader)>;

/// Passes on each line but comments, and follows *INCLUDE up to 16 deep.
void read_deck_lines(const std::filesystem::path& path, const DeckLineSink& sink);

}  // namespace beadwise
