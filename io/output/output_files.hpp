#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/output/folder_lock.hpp"
#include "io/output/output_record.hpp"

namespace beadwise {

/// A file being written under a temporary name.
class PendingFile {
 public:
  explicit PendingFile(const std::filesystem::path& target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  /// Removes the temporary file, unless a commit has put it in place.
  ~PendingFile();

  void append(std::string_view bytes);
  /// The temporary file's path, for a library that opens its output itself. Empty for a device or pipe.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }

 private:
  friend class OutputFiles;
  void close();
  void publish();
  [[noreturn]] void fail() const;

  std::filesystem::path name_;       ///< The path as the user gave it.
  std::filesystem::path target_;     ///< The absolute path, with symbolic links resolved.
  std::filesystem::path temporary_;  ///< Empty for a device or pipe, which is written directly.
  std::string result_;               ///< As in `OutputRecord::Entry`.
  int descriptor_ = -1;
};

/// What a commit did.
struct OutputChanges {
  std::vector<std::string> written;
  std::vector<std::string> removed;  ///< Unedited files of earlier results that this run displaced.
  std::vector<std::string> backups;  ///< The new names of the user's files that were in the way.
};

/// The files of one run. None replaces an earlier file until `commit`, so a run that fails or is interrupted
/// leaves earlier output whole. Only what beadwise wrote and nobody has changed is ever replaced or removed:
/// anything else that is in the way moves to a numbered backup.
class OutputFiles {
 public:
  /// Marks a file as an input of this run, so that writing over it is refused.
  void protect(const std::filesystem::path& input);
  /// Refuses an output path that is a protected input. `commit` checks this too; call it to fail early.
  void require_free(const std::filesystem::path& path) const;

  /// Groups the files that are opened after this call as one result of `command`; with an empty `command`
  /// they belong to no result. A result displaces every file of an earlier result in the same folder that
  /// came from the same command or shares a file name with it, so that the two never mix.
  void begin_result(std::string command) { result_ = std::move(command); }

  /// Starts a file, and makes its folder if needed.
  PendingFile& open(const std::filesystem::path& path);
  void write(const std::filesystem::path& path, std::string_view content);

  /// Makes `commit` remove this file if beadwise wrote it earlier and this run does not write it again. An
  /// edited file is moved to a backup instead.
  void retire(const std::filesystem::path& path);
  /// Makes `commit` call `action` after the files are in place, for output that keeps a separate record.
  void on_commit(std::function<void(OutputChanges&)> action) { last_actions_.push_back(std::move(action)); }

  /// Keeps other runs out of a folder for the lifetime of this object.
  void lock(const std::filesystem::path& folder);
  /// The SHA-256 of each file that has been written so far, by its path as given.
  [[nodiscard]] std::map<std::string, std::string> hashes() const;

  /// Renames all files into place, one after another. This is not atomic, so a program should defer Ctrl-C
  /// until it returns.
  OutputChanges commit();

 private:
  struct FolderPlan;
  [[nodiscard]] bool is_input(const std::filesystem::path& path) const;
  void plan(const std::filesystem::path& folder, FolderPlan& plan) const;

  std::map<std::filesystem::path, FolderLock> locks_;
  std::list<PendingFile> files_;
  std::string result_;
  std::vector<std::filesystem::path> inputs_, retired_;
  std::vector<std::function<void(OutputChanges&)>> last_actions_;
};

}  // namespace beadwise
