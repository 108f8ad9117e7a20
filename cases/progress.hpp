#pragma once

#include <cstddef>
#include <mutex>
#include <string>

#include "cases/session.hpp"

namespace beadwise {

/// Counts the steps of a long stage, from any thread, for the session's display.
class Progress {
 public:
  Progress(const Session& session, std::string stage, std::size_t total)
      : session_(session), stage_(std::move(stage)), total_(total) {}

  void advance();

 private:
  const Session& session_;
  std::string stage_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace beadwise
