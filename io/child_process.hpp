#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "core/progress.hpp"

namespace beadwise {

/// Runs a program from the PATH, without a shell and with empty standard input. The program is killed when
/// this object is destroyed or this process dies.
class ChildProcess {
 public:
  /// `command` is the program's name and then its arguments. Given a `folder`, the program runs there and its
  /// output goes to the file "log" in it; otherwise its output goes to standard error.
  explicit ChildProcess(std::vector<std::string> command, const std::filesystem::path& folder = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Waits for the program and returns its exit status. As in a shell, that is 127 if it could not be
  /// started, and 128 plus the signal's number if it was killed. Throws `Cancelled` if `progress` is
  /// cancelled.
  int wait(const Progress& progress = {});

 private:
  pid_t id_;
};

/// A new temporary folder, which is removed with its content when this object is destroyed.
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
