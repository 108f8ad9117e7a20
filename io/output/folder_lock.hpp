#pragma once

#include <filesystem>

namespace beadwise {

/// An exclusive lock on an output folder, which is created if needed. The constructor throws if another run
/// holds the lock. The lock is released when the process ends, even if it is killed.
class FolderLock {
 public:
  explicit FolderLock(std::filesystem::path folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  /// Also removes the folder if the constructor created it and it is still empty.
  ~FolderLock();

 private:
  std::filesystem::path folder_;
  bool made_;
  int descriptor_;
};

}  // namespace beadwise
