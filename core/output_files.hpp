#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/folder_lock.hpp"

namespace beadwise {

/// A file being written under a temporary name.
class PendingFile {
 public:
  explicit PendingFile(const std::filesystem::path& target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  /// Removes what was written, unless it was published.
  ~PendingFile();

  void append(std::string_view bytes);
  /// For a library that writes by name. Empty for a device or pipe.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }

 private:
  friend class OutputFiles;
  void close();
  void publish();
  [[noreturn]] void fail() const;

  std::filesystem::path name_;       ///< As the user gave it.
  std::filesystem::path target_;     ///< With links followed.
  std::filesystem::path temporary_;  ///< Empty for a device or pipe, which is written directly.
  int descriptor_ = -1;
};

/// The files of one run. None replaces an earlier file until `commit`, so a run that fails or is interrupted
/// leaves earlier output whole.
class OutputFiles {
 public:
  /// Marks a file as an input of this run: writing over it is then refused.
  void protect(const std::filesystem::path& input);

  /// Starts a file, and makes its folder if needed.
  PendingFile& open(const std::filesystem::path& path);
  void write(const std::filesystem::path& path, std::string_view content);

  /// Has `commit` remove this file if beadwise wrote it and this run does not: it would belong to other
  /// results.
  void retire(const std::filesystem::path& path);

  /// Has `commit` remove this folder and all in it.
  void retire_folder(const std::filesystem::path& path) { retired_folders_.push_back(path); }
  /// Keeps other runs out of a folder for as long as this lives.
  void lock(const std::filesystem::path& folder);
  /// The SHA-256 of each file so far, by name.
  [[nodiscard]] std::map<std::string, std::string> hashes() const;

  /// Puts all files in place, and returns their names.
  std::vector<std::string> commit();

 private:
  [[nodiscard]] bool is_input(const std::filesystem::path& path) const;

  std::map<std::filesystem::path, FolderLock> locks_;
  std::list<PendingFile> files_;
  std::vector<std::filesystem::path> inputs_;
  std::vector<std::filesystem::path> retired_, retired_folders_;
};

}  // namespace beadwise
