#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace beadwise {

/// The SHA-256 of a file in hexadecimal, as `sha256sum` prints it. Empty for a pipe.
std::string sha256_of(const std::filesystem::path& path);

std::string sha256_of_text(std::string_view text);

/// The CRC-32 and the size, which show an edit at a small part of the cost. Empty if there is no such file.
std::string checksum_of(const std::filesystem::path& path);
std::string checksum_of_text(std::string_view text);

}  // namespace beadwise
