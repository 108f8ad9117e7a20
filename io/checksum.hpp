#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace beadwise {

/// The SHA-256 of a file in hexadecimal, as `sha256sum` prints it. Empty unless it is a readable regular
/// file.
std::string sha256_of(const std::filesystem::path& path);

std::string sha256_of_text(std::string_view text);

/// The CRC-32 and size of a file, which detect an edit much faster than SHA-256 does. Empty unless it is a
/// readable regular file.
std::string checksum_of(const std::filesystem::path& path);
std::string checksum_of_text(std::string_view text);

}  // namespace beadwise
