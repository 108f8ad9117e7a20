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
  std::string result_;               ///< As in `OutputRecord::Entry`.
  int descriptor_ = -1;
};

/// What a commit did.
struct OutputChanges {
  std::vector<std::string> written;
  std::vector<std::string> removed;  ///< Parts of earlier results, as beadwise wrote them.
  std::vector<std::string> backups;  ///< The new names of the user's files that were in the way.
};

/// The files of one run. None replaces an earlier file until `commit`, so a run that fails or is interrupted
/// leaves earlier output whole. Only what beadwise wrote and nobody has changed is ever replaced or removed:
/// anything else that is in the way moves to a numbered backup.
class OutputFiles {
 public:
  /// Marks a file as an input of this run: writing over it is then refused.
  void protect(const std::filesystem::path& input);
  /// Refuses a path that is an input. `commit` does so too, but only after the work.
  void require_free(const std::filesystem::path& path) const;

  /// The files that are opened from now on are together the result of this command, or stand alone if it is
  /// empty. A result displaces all of an earlier one in its folder that is of the same command or shares a
  /// file name with it, so that the two never mix.
  void begin_result(std::string command) { result_ = std::move(command); }

  /// Starts a file, and makes its folder if needed.
  PendingFile& open(const std::filesystem::path& path);
  void write(const std::filesystem::path& path, std::string_view content);

  /// Has `commit` take this file away if it is from beadwise and this run does not write it.
  void retire(const std::filesystem::path& path);
  /// Has `commit` call this last, for output that keeps a record of its own.
  void on_commit(std::function<void(OutputChanges&)> action) { last_actions_.push_back(std::move(action)); }

  /// Keeps other runs out of a folder for as long as this lives.
  void lock(const std::filesystem::path& folder);
  /// The SHA-256 of each file so far, by name.
  [[nodiscard]] std::map<std::string, std::string> hashes() const;

  /// Puts all files in place, one after another. A program should hold back Ctrl-C meanwhile.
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
