#include "core/input_record.hpp"

#include <mutex>
#include <utility>

#include "core/checksum.hpp"

namespace beadwise {
namespace {

std::mutex guard;
InputRecord* innermost = nullptr;

}  // namespace

InputRecord::InputRecord() : outer_(std::exchange(innermost, this)) {}
InputRecord::~InputRecord() { innermost = outer_; }

void InputRecord::note(const std::filesystem::path& path) {
  const std::scoped_lock lock(guard);
  if (innermost == nullptr || innermost->hashes_.contains(path.string())) return;
  const std::string hash = sha256_of(path);
  for (InputRecord* record = innermost; record != nullptr; record = record->outer_)
    record->hashes_.try_emplace(path.string(), hash);
}

}  // namespace beadwise
