#include "io/output/output_record.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <iomanip>
#include <sstream>

#include "core/number.hpp"
#include "io/checksum.hpp"
#include "io/output/write_file.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHeading = "beadwise outputs, version 1";

}  // namespace

OutputRecord::OutputRecord(const fs::path& folder)
    : path_(folder / ".beadwise-outputs"),
      descriptor_(::open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666)) {
  // In a shared folder the record may belong to another user. Every file is then treated as the user's.
  if (descriptor_ < 0) return;
  ::flock(descriptor_, LOCK_EX);
  std::ifstream file(path_);
  std::string line;
  if (!std::getline(file, line) || line != kHeading) return;
  for (Entry entry; file >> entry.checksum >> std::quoted(entry.result) >> std::quoted(line);) {
    if (fs::path(line).filename() == line) entries[line] = entry;
  }
}

OutputRecord::~OutputRecord() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool OutputRecord::is_unchanged(const std::string& name) const {
  const auto entry = entries.find(name);
  return entry != entries.end() && entry->second.checksum == checksum_of(path_.parent_path() / name);
}

void OutputRecord::save() const {
  if (descriptor_ < 0) return;
  std::ostringstream text;
  text << kHeading << '\n';
  for (const auto& [name, entry] : entries)
    text << entry.checksum << ' ' << std::quoted(entry.result) << ' ' << std::quoted(name) << '\n';
  write_file(path_, text.view());
}

fs::path move_to_backup(const fs::path& path) {
  for (std::size_t number = 1;; ++number) {
    fs::path backup = fmt::format("{}.{}.bak", path.string(), number);
    if (fs::exists(fs::symlink_status(backup))) continue;
    fs::rename(path, backup);
    return backup;
  }
}

bool is_backup(const fs::path& path) {
  const std::string number = path.stem().extension().string();
  return path.extension() == ".bak" && !number.empty() && parse_machine_number(number.substr(1));
}

}  // namespace beadwise
