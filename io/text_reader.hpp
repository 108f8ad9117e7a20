#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

namespace beadwise {

/// Opens a file for reading, or says why it cannot be.
std::ifstream open_input(const std::filesystem::path& path);

/// Streams a text file as UTF-8, whatever encoding it was saved in.
class TextReader {
 public:
  explicit TextReader(const std::filesystem::path& path);
  TextReader(TextReader&&) noexcept;
  TextReader& operator=(TextReader&&) noexcept;
  ~TextReader();

  /// Appends the next piece to `text`. False at the end of the file.
  bool read_more(std::string& text);

 private:
  class Decoder;
  std::string name_;
  std::ifstream stream_;
  std::unique_ptr<Decoder> decoder_;
  bool at_start_ = true;
};

/// A whole file as UTF-8. Refuses one of more than `most_bytes`.
std::string read_text(const std::filesystem::path& path, std::size_t most_bytes);

}  // namespace beadwise
