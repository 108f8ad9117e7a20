#include "io/output/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

#include "core/error.hpp"

namespace beadwise {

FolderLock::FolderLock(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  made_ = std::filesystem::create_directories(folder_, error);
  descriptor_ = ::open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0)
    throw InputError(
        {folder_.string()},
        "cannot make this folder: " + (error ? error.message() : std::generic_category().message(errno)),
        "Choose another output path");
  // Some network file systems have no locks.
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  ::close(descriptor_);
  throw std::runtime_error(folder_.string() +
                           ": another run is writing into this folder. Wait for it, or choose another.");
}

FolderLock::~FolderLock() {
  if (made_) ::rmdir(folder_.c_str());
  ::close(descriptor_);
}

}  // namespace beadwise
