#include "io/output/write_file.hpp"

#include <fstream>
#include <system_error>

namespace beadwise {

void write_file(const std::filesystem::path& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  file.write(content.data(), std::ssize(content));
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace beadwise
