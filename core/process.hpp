#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace beadwise {

/// Runs a program from the PATH with no input, waits, and returns its exit status. No shell reads the words.
/// With a `folder` it runs there and writes to the file "log"; otherwise its output goes to standard error.
int run_program(const std::vector<std::string>& words, const std::filesystem::path& folder = {});

/// A new folder among the temporary files, which goes when this does.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace beadwise
