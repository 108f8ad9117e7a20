#include "core/checksum.hpp"

#include <sha2.h>

#include <array>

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

}  // namespace beadwise
