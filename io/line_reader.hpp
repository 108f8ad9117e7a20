#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "io/text_reader.hpp"

namespace beadwise {

/// Streams the lines of a text file, with any kind of line end.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 20U;

  explicit LineReader(const std::filesystem::path& path) : name_(path.string()), reader_(path) {}

  /// Sets `line`, without its line end, to a view that is valid until the next call. False at the end of the
  /// file. Refuses a line longer than `kLongestLine` bytes.
  bool next(std::string_view& line);

  [[nodiscard]] Position where() const { return {name_, number_}; }
  [[nodiscard]] std::size_t number() const { return number_; }
  /// True if the last line had no line end, as in a file that was cut off.
  [[nodiscard]] bool unfinished() const { return unfinished_; }

 private:
  std::string name_;
  TextReader reader_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t number_ = 0;
  char line_end_ = '\n';
  bool unfinished_ = false;
};

}  // namespace beadwise
