#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace beadwise {

/// While it lives, it notes each file that the process opens for reading, such as those that a deck includes,
/// with its SHA-256 at that moment. Records may nest.
class InputRecord {
 public:
  InputRecord();
  InputRecord(const InputRecord&) = delete;
  InputRecord& operator=(const InputRecord&) = delete;
  ~InputRecord();

  /// Safe from any thread. It does nothing if there is no record.
  static void note(const std::filesystem::path& path);

  [[nodiscard]] const std::map<std::string, std::string>& hashes() const { return hashes_; }

 private:
  InputRecord* outer_;
  std::map<std::string, std::string> hashes_;
};

}  // namespace beadwise
