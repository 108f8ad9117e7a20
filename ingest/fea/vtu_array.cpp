#include "ingest/fea/vtu_array.hpp"

#include <libdeflate.h>
#include <vtkBase64Utilities.h>
#include <vtkByteSwap.h>
#include <vtkXMLDataParser.h>
#include <vtkZLibDataCompressor.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "io/text_reader.hpp"

namespace beadwise {
namespace {

void require_intact(bool condition) {
  if (!condition) throw std::length_error("a binary array is damaged");
}

bool has_attribute(vtkXMLDataElement* element, const char* name, std::string_view value) {
  const char* found = element != nullptr ? element->GetAttribute(name) : nullptr;
  return found != nullptr && found == value;
}

std::size_t base64_length(std::size_t bytes) { return (bytes + 2) / 3 * 4; }

}  // namespace

bool VtuArray::is_binary(vtkXMLDataElement& element) {
  return element.GetAttribute("offset") != nullptr || has_attribute(&element, "format", "binary");
}

VtuArray::VtuArray(const std::filesystem::path& path, vtkXMLDataParser& parser, vtkXMLDataElement& element)
    : file_(open_input(path)),
      file_size_(std::filesystem::file_size(path)),
      compressor_(parser.GetCompressor()) {
  vtkXMLDataElement* root = parser.GetRootElement();
  swap_bytes_ = has_attribute(root, "byte_order",
                              std::endian::native == std::endian::little ? "BigEndian" : "LittleEndian");
  if (element.GetAttribute("offset") != nullptr) {
    vtkTypeInt64 offset = 0;
    require_intact(element.GetScalarAttribute("offset", offset) != 0 && offset >= 0);
    base64_ = !has_attribute(root->FindNestedElementWithName("AppendedData"), "encoding", "raw");
    position_ =
        static_cast<std::uint64_t>(parser.GetAppendedDataPosition()) + static_cast<std::uint64_t>(offset);
  } else {
    // Inline data follows the element's opening tag.
    file_.seekg(element.GetXMLByteIndex()).ignore(std::numeric_limits<std::streamsize>::max(), '>') >>
        std::ws;
    position_ = static_cast<std::uint64_t>(file_.tellg());
  }
  require_intact(position_ < file_size_);
  read_header(has_attribute(root, "header_type", "UInt64") ? 8 : 4);
}

void VtuArray::read_header(std::size_t word_bytes) {
  if (compressor_ == nullptr) {
    // The header is the number of bytes. Some writers give it a run of base64 to itself, which ends in "=".
    size_ = read_words(1, word_bytes)[0];
    if (base64_ && file_.unget().get() != '=') {
      skipped_bytes_ = word_bytes;
    } else {
      position_ += base64_ ? base64_length(word_bytes) : word_bytes;
    }
    require_intact(size_ < file_size_);
    require_intact(position_ + (base64_ ? base64_length(skipped_bytes_ + size_) : size_) <= file_size_);
    return;
  }
  // The header is the number of blocks, the size of a block, the size of the last block (0 if it is full),
  // and then the compressed size of each block.
  constexpr std::size_t kFixedWords = 3;
  // A chosen bound, well above what zlib, LZ4 and LZMA reach. It keeps a damaged size from being allocated.
  constexpr std::uint64_t kHighestCompressionRatio = 1 << 16;
  const std::uint64_t blocks = read_words(1, word_bytes)[0];
  require_intact(blocks > 0 && blocks < file_size_ / word_bytes);
  const std::vector<std::uint64_t> header = read_words(kFixedWords + blocks, word_bytes);
  block_size_ = header[1];
  const std::uint64_t last_block_size = header[2] == 0 ? block_size_ : header[2];
  const std::uint64_t largest_size = kHighestCompressionRatio * file_size_;
  require_intact(block_size_ > 0 && block_size_ < largest_size && last_block_size <= block_size_ &&
                 blocks - 1 <= largest_size / block_size_);
  size_ = (blocks - 1) * block_size_ + last_block_size;
  for (const std::uint64_t packed_size : std::span(header).subspan(kFixedWords)) {
    require_intact(packed_size < file_size_ - block_starts_.back());
    block_starts_.push_back(block_starts_.back() + packed_size);
  }
  position_ += base64_ ? base64_length(header.size() * word_bytes) : header.size() * word_bytes;
}

std::vector<std::uint64_t> VtuArray::read_words(std::uint64_t count, std::size_t word_bytes) {
  Bytes bytes(count * word_bytes);
  read_bytes(0, bytes);
  if (swap_bytes_) vtkByteSwap::SwapVoidRange(bytes.data(), count, word_bytes);
  std::vector<std::uint64_t> words(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t narrow = 0;
    std::memcpy(word_bytes == sizeof narrow ? static_cast<void*>(&narrow) : &words[i], &bytes[i * word_bytes],
                word_bytes);
    words[i] += narrow;
  }
  return words;
}

void VtuArray::read_bytes(std::uint64_t offset, std::span<unsigned char> target) {
  const auto read_file = [&](std::span<unsigned char> bytes) {
    require_intact(file_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)).good());
  };
  file_.seekg(static_cast<std::streamoff>(position_ + (base64_ ? offset / 3 * 4 : offset)));
  if (!base64_) return read_file(target);

  const auto decode = [&](std::span<unsigned char> plain) {
    text_.resize(base64_length(plain.size()));
    read_file(text_);
    require_intact(vtkBase64Utilities::DecodeSafely(text_.data(), text_.size(), plain.data(), plain.size()) ==
                   plain.size());
  };
  // Four characters hold three bytes, and `offset` may point into such a group.
  if (const std::size_t before = offset % 3; before > 0) {
    Bytes group(std::min<std::size_t>(3, before + target.size()));
    decode(group);
    std::ranges::copy(std::span(group).subspan(before), target.begin());
    target = target.subspan(group.size() - before);
  }
  constexpr std::size_t kPieceBytes = std::size_t{48} * 1024;  // Whole groups, and few enough for the cache.
  for (std::size_t done = 0; done < target.size(); done += kPieceBytes)
    decode(target.subspan(done, std::min(kPieceBytes, target.size() - done)));
}

void VtuArray::read_blocks(std::span<unsigned char> target) {
  // Inflating is most of the time that a compressed file takes, and libdeflate is three times as fast as
  // zlib.
  const bool zlib = vtkZLibDataCompressor::SafeDownCast(compressor_) != nullptr;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  Bytes packed;
  const auto unpack = [&](std::span<unsigned char> plain) {
    require_intact(zlib
                       ? libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(),
                                                    plain.data(), plain.size(), nullptr) == LIBDEFLATE_SUCCESS
                       : compressor_->Uncompress(packed.data(), packed.size(), plain.data(), plain.size()) ==
                             plain.size());
  };
  for (std::size_t block = 0; !target.empty(); ++block) {
    packed.resize(block_starts_[block + 1] - block_starts_[block]);
    read_bytes(block_starts_[block], packed);
    const std::size_t size = std::min(block_size_, size_ - block * block_size_);
    if (size > target.size()) {
      // Only the start of this block is wanted.
      Bytes whole(size);
      unpack(whole);
      std::copy_n(whole.begin(), target.size(), target.begin());
      return;
    }
    unpack(target.first(size));
    target = target.subspan(size);
  }
}

void VtuArray::read(std::span<unsigned char> target, std::size_t value_bytes) {
  require_intact(target.size() <= size_);
  if (compressor_ != nullptr) {
    read_blocks(target);
  } else {
    read_bytes(skipped_bytes_, target);
  }
  if (swap_bytes_) vtkByteSwap::SwapVoidRange(target.data(), target.size() / value_bytes, value_bytes);
}

}  // namespace beadwise
