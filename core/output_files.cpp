#include "core/output_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>

#include "core/checksum.hpp"
#include "core/error.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryMark = ".partial-";

/// Removes the temporaries of `target` that killed runs left behind.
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

/// Holds back Ctrl-C and the like while it lives.
class SignalPause {
 public:
  SignalPause() {
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
      earlier_.at(i) = std::signal(kSignals.at(i), [](int signal) { held_ = signal; });
    }
  }
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;
  ~SignalPause() {
    for (std::size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals.at(i), earlier_.at(i));
    if (const int signal = held_; signal != 0) {
      held_ = 0;
      std::raise(signal);
    }
  }

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  static inline volatile std::sig_atomic_t held_ = 0;
  std::array<void (*)(int), kSignals.size()> earlier_{};
};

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

PendingFile& OutputFiles::open(const fs::path& path) {
  if (std::ranges::any_of(files_, [&](const PendingFile& file) { return file.name_ == path; })) {
    throw InputError({path.string()}, "two outputs have this name", "Give each its own");
  }
  return files_.emplace_back(path);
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

std::vector<std::string> OutputFiles::commit() {
  std::vector<std::string> names;
  for (PendingFile& file : files_) {
    if (is_input(file.name_)) {
      throw InputError({file.name_.string()}, "the output would replace an input",
                       "Choose another output path");
    }
    file.close();
    names.push_back(file.name_.string());
  }
  const SignalPause pause;
  for (PendingFile& file : files_) file.publish();
  for (const fs::path& path : retired_) {
    const bool rewritten = std::ranges::find(names, path.string()) != names.end();
    if (!rewritten && !is_input(path) && written_by_beadwise(path)) fs::remove(path);
  }
  for (const fs::path& path : std::exchange(retired_folders_, {})) fs::remove_all(path);
  files_.clear();
  retired_.clear();
  return names;
}

}  // namespace beadwise
