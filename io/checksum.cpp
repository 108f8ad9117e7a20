#include "io/checksum.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <sha2.h>

#include <array>
#include <fstream>

namespace beadwise {

std::string sha256_of(const std::filesystem::path& path) {
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
  if (!std::filesystem::is_regular_file(path) || SHA256File(path.c_str(), digest.data()) == nullptr)
    return {};
  return digest.data();
}

std::string sha256_of_text(std::string_view text) {
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
  return SHA256Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digest.data());
}

std::string checksum_of(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return {};
  std::ifstream file(path, std::ios::binary);
  std::array<char, std::size_t{1} << 16U> buffer;
  std::uint32_t crc = 0;
  std::size_t size = 0;
  while (file.read(buffer.data(), buffer.size()), file.gcount() > 0) {
    crc = libdeflate_crc32(crc, buffer.data(), static_cast<std::size_t>(file.gcount()));
    size += static_cast<std::size_t>(file.gcount());
  }
  return file.eof() ? fmt::format("{:08x}-{}", crc, size) : "";
}

std::string checksum_of_text(std::string_view text) {
  return fmt::format("{:08x}-{}", libdeflate_crc32(0, text.data(), text.size()), text.size());
}

}  // namespace beadwise
