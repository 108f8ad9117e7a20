#include "io/output/output_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include "core/error.hpp"
#include "io/checksum.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryMark = ".partial-";

/// Removes the temporary files with this prefix that killed runs left behind. The prefix is followed by the
/// id of the process that wrote the file.
void remove_abandoned(const fs::path& temporary_prefix) {
  const std::string prefix = temporary_prefix.filename().string();
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(temporary_prefix.parent_path(), ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(prefix)) continue;
    const auto owner = static_cast<pid_t>(std::strtol(name.c_str() + prefix.size(), nullptr, 10));
    if (owner > 0 && ::kill(owner, 0) != 0 && errno == ESRCH) fs::remove(entry.path(), ignored);
  }
}

bool written_by_beadwise(const fs::path& path) {
  std::string head(1024, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), static_cast<std::streamsize>(head.size()));
  return head.find("Written by beadwise") != std::string::npos;
}

}  // namespace

PendingFile::PendingFile(const fs::path& target) : name_(target), target_(target) {
  std::error_code error;
  const fs::file_status status = fs::status(target, error);
  if (fs::is_directory(status) || !target.has_filename()) {
    throw InputError({name_.string()}, "the output is a folder", "Give the path of a file");
  }
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    descriptor_ = ::open(target.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    target_ = fs::weakly_canonical(fs::absolute(target), error);
    if (!error) fs::create_directories(target_.parent_path(), error);
    if (error) {
      throw InputError({name_.string()}, "cannot make its folder: " + error.message(),
                       "Choose another output path");
    }
    temporary_ = target_.parent_path() / ("." + target_.filename().string()).append(kTemporaryMark);
    remove_abandoned(temporary_);
    temporary_ += std::to_string(::getpid());
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
  }
  if (descriptor_ < 0) fail();
}

PendingFile::~PendingFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void PendingFile::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + name_.string());
}

void PendingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
}

void PendingFile::close() {
  if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) fail();
}

void PendingFile::publish() {
  if (!temporary_.empty() && ::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFiles::protect(const fs::path& input) { inputs_.push_back(input); }

bool OutputFiles::is_input(const fs::path& path) const {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && std::ranges::any_of(inputs_, [&](const fs::path& input) {
           return fs::equivalent(input, path, ignored);
         });
}

void OutputFiles::require_free(const fs::path& path) const {
  if (is_input(path))
    throw InputError({path.string()}, "the output would replace an input", "Choose another output path");
}

PendingFile& OutputFiles::open(const fs::path& path) {
  if (std::ranges::any_of(files_, [&](const PendingFile& file) { return file.name_ == path; })) {
    throw InputError({path.string()}, "two outputs have this name", "Give each output a different path");
  }
  PendingFile& file = files_.emplace_back(path);
  file.result_ = result_;
  return file;
}

void OutputFiles::write(const fs::path& path, std::string_view content) {
  PendingFile& file = open(path);
  file.append(content);
  file.close();
}

void OutputFiles::retire(const fs::path& path) { retired_.push_back(path); }

void OutputFiles::lock(const fs::path& folder) {
  std::error_code ignored;
  if (std::ranges::none_of(locks_,
                           [&](const auto& held) { return fs::equivalent(held.first, folder, ignored); }))
    locks_.try_emplace(folder, folder);
}

std::map<std::string, std::string> OutputFiles::hashes() const {
  std::map<std::string, std::string> result;
  for (const PendingFile& file : files_) result[file.name_.string()] = sha256_of(file.temporary_);
  return result;
}

/// What a commit has to do in one folder.
struct OutputFiles::FolderPlan {
  std::map<std::string, const PendingFile*> written;
  std::set<std::string> retired;
  std::optional<OutputRecord> record;
  std::vector<fs::path> to_remove, to_back_up;
};

void OutputFiles::plan(const fs::path& folder, FolderPlan& plan) const {
  OutputRecord& record = plan.record.emplace(folder);
  std::set<std::string> displaced;
  for (const auto& [name, file] : plan.written) {
    if (!file->result_.empty()) displaced.insert({file->result_, record.entries[name].result});
    const std::string checksum = checksum_of(file->temporary_);
    if (fs::exists(folder / name) && !record.is_unchanged(name) && checksum_of(folder / name) != checksum)
      plan.to_back_up.push_back(folder / name);
    record.entries[name] = {checksum, file->result_};
  }
  for (const auto& [name, entry] : record.entries) {
    if (!entry.result.empty() && displaced.contains(entry.result)) plan.retired.insert(name);
  }
  for (const std::string& name : plan.retired) {
    const fs::path path = folder / name;
    if (plan.written.contains(name) || is_input(path)) continue;
    // If a folder was copied without its record, only a file's heading shows that beadwise wrote it.
    if (fs::is_regular_file(path) && (record.entries.contains(name) || written_by_beadwise(path)))
      (record.is_unchanged(name) ? plan.to_remove : plan.to_back_up).push_back(path);
    record.entries.erase(name);
  }
}

OutputChanges OutputFiles::commit() {
  OutputChanges changes;
  // Folders are locked in the order of their paths, so that two runs cannot deadlock on their records.
  std::map<fs::path, FolderPlan> plans;
  for (PendingFile& file : files_) {
    require_free(file.name_);
    file.close();
    changes.written.push_back(file.name_.string());
    if (!file.temporary_.empty()) plans[file.target_.parent_path()].written[file.target_.filename()] = &file;
  }
  for (const fs::path& path : retired_) {
    if (fs::exists(path))
      plans[fs::canonical(fs::absolute(path).parent_path())].retired.insert(path.filename());
  }
  for (auto& [folder, folder_plan] : plans) plan(folder, folder_plan);

  for (const auto& [folder, folder_plan] : plans) folder_plan.record->save();
  for (const auto& [folder, folder_plan] : plans) {
    for (const fs::path& path : folder_plan.to_back_up)
      changes.backups.push_back(fs::proximate(move_to_backup(path)).string());
  }
  for (PendingFile& file : files_) file.publish();
  for (const auto& [folder, folder_plan] : plans) {
    for (const fs::path& path : folder_plan.to_remove) {
      fs::remove(path);
      changes.removed.push_back(fs::proximate(path).string());
    }
  }
  for (const auto& action : std::exchange(last_actions_, {})) action(changes);
  files_.clear();
  retired_.clear();
  return changes;
}

}  // namespace beadwise
