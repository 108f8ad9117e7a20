#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

namespace beadwise {

/// Opens a file for reading as bytes. Throws an `InputError` that says why, if it cannot be opened.
std::ifstream open_input(const std::filesystem::path& path);

/// Streams a text file as UTF-8, without its byte order mark.
///
/// It reads UTF-8, UTF-16 and UTF-32 with a byte order mark, and Windows-1252, and refuses binary data. Any
/// other code page is read as Windows-1252, which keeps its ASCII characters and may garble the others. The
/// first piece that is not ASCII decides for the rest of the file.
class TextReader {
 public:
  explicit TextReader(const std::filesystem::path& path);
  TextReader(TextReader&&) noexcept;
  TextReader& operator=(TextReader&&) noexcept;
  ~TextReader();

  /// Appends the next piece, of about 64 KiB, to `text`. A piece may end inside a line. Returns false at the
  /// end of the file.
  bool read_more(std::string& text);

 private:
  class Decoder;
  std::string name_;
  std::ifstream stream_;
  std::unique_ptr<Decoder> decoder_;
  bool at_start_ = true;
};

/// A whole file as UTF-8, read by `TextReader`. Refuses a text longer than `most_bytes`.
std::string read_text(const std::filesystem::path& path, std::size_t most_bytes);

}  // namespace beadwise
