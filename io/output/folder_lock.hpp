#pragma once

#include <filesystem>

namespace beadwise {

/// Keeps other runs out of a folder, which it makes. The lock goes with the process, however that ends.
class FolderLock {
 public:
  explicit FolderLock(std::filesystem::path folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  /// Removes the folder if it made it and nothing was put there.
  ~FolderLock();

 private:
  std::filesystem::path folder_;
  bool made_;
  int descriptor_;
};

}  // namespace beadwise
