#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

class vtkDataCompressor;
class vtkXMLDataElement;
class vtkXMLDataParser;

namespace beadwise {

/// One binary array of a .vtu file: inline or appended, raw or in base64, compressed or not.
///
/// VTK's reader trusts the sizes in an array's header and crashes on damaged ones, and it decodes base64 four
/// characters at a time. This class follows the layout in VTK's documentation of its XML file formats, and
/// throws `std::length_error` if the array is damaged or cut off.
class VtuArray {
 public:
  /// Whether the values of a `DataArray` element are stored as bytes, not as decimal text.
  static bool is_binary(vtkXMLDataElement& element);

  /// Reads and checks the header of the array. `parser` must have parsed the file at `path`.
  VtuArray(const std::filesystem::path& path, vtkXMLDataParser& parser, vtkXMLDataElement& element);

  /// Fills `target` with the first values, of `value_bytes` each, in this machine's byte order.
  void read(std::span<unsigned char> target, std::size_t value_bytes);

 private:
  using Bytes = std::vector<unsigned char>;

  void read_header(std::size_t word_bytes);
  /// The first `count` integers at `position_`.
  std::vector<std::uint64_t> read_words(std::uint64_t count, std::size_t word_bytes);
  /// Fills `target` with the bytes from `offset` after `position_`. `offset` counts decoded bytes.
  void read_bytes(std::uint64_t offset, std::span<unsigned char> target);
  void read_blocks(std::span<unsigned char> target);

  std::ifstream file_;
  Bytes text_;  ///< A buffer for base64.
  std::uint64_t file_size_;
  vtkDataCompressor* compressor_;  ///< Null if the file is not compressed.
  bool base64_ = true;
  bool swap_bytes_ = false;
  std::uint64_t position_ = 0;     ///< Where in the file the header starts, and once that is read, the data.
  std::size_t skipped_bytes_ = 0;  ///< The length of a header that shares one run of base64 with the data.
  std::uint64_t size_ = 0;         ///< The bytes in the whole array, uncompressed.
  std::uint64_t block_size_ = 0;   ///< The bytes in each block but the last, uncompressed.
  std::vector<std::uint64_t> block_starts_{
      0};  ///< Where each compressed block starts, and the last one ends.
};

}  // namespace beadwise
