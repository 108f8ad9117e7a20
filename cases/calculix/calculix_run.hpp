#pragma once

#include <optional>
#include <string>

#include "core/error.hpp"
#include "io/child_process.hpp"

namespace beadwise {

/// Thrown if ccx is not on the PATH.
class MissingSolver : public std::runtime_error {
 public:
  MissingSolver() : std::runtime_error("cannot run ccx; install calculix-ccx") {}
};

/// ccx at work on a deck in a scratch folder. Both go with the object.
class CalculixRun {
 public:
  /// `source` is the user's deck, for messages.
  CalculixRun(const std::string& text, std::string source);

  /// Waits for ccx, and returns its .dat file. Refuses a deck that ccx finds fault with. With `findings`,
  /// also one of which it ignores a line; its other warnings go there.
  std::filesystem::path finish(std::vector<Finding>* findings, const Progress& progress);

 private:
  std::string source_;
  ScratchFolder scratch_;
  std::optional<ChildProcess> ccx_;
};

}  // namespace beadwise
