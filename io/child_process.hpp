#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "core/progress.hpp"

namespace beadwise {

/// A program from the PATH, running with no input. No shell reads the words. It is killed when this object
/// goes, or this process dies.
class ChildProcess {
 public:
  /// With a `folder` it runs there and writes to the file "log"; otherwise its output goes to standard error.
  explicit ChildProcess(std::vector<std::string> words, const std::filesystem::path& folder = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Returns its exit status, which is 127 if it could not be started. Throws `Cancelled` if `progress` says
  /// so.
  int wait(const Progress& progress = {});

 private:
  pid_t id_;
};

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
