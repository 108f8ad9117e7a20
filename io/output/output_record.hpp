#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace beadwise {

/// What beadwise has written into one folder, kept there in the hidden file `.beadwise-outputs`. A file that
/// is not listed, or whose checksum differs, is the user's. Other processes wait while an object holds the
/// record.
class OutputRecord {
 public:
  struct Entry {
    std::string checksum;
    std::string result;  ///< The command whose result includes the file; empty if none does.
  };

  explicit OutputRecord(const std::filesystem::path& folder);
  OutputRecord(const OutputRecord&) = delete;
  OutputRecord& operator=(const OutputRecord&) = delete;
  ~OutputRecord();

  /// Whether the file of this name is still as beadwise wrote it.
  [[nodiscard]] bool is_unchanged(const std::string& name) const;
  void save() const;

  std::map<std::string, Entry> entries;  ///< By file name.

 private:
  std::filesystem::path path_;
  int descriptor_;
};

/// Renames a file or folder to NAME.N.bak with the lowest unused N, and returns the new path.
std::filesystem::path move_to_backup(const std::filesystem::path& path);
/// Whether the name has the form NAME.N.bak.
bool is_backup(const std::filesystem::path& path);

}  // namespace beadwise
