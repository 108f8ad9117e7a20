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

/// A background run of ccx on a deck in a scratch folder. Destroying the object ends the process and removes
/// the folder.
class CalculixRun {
 public:
  /// Starts ccx on the deck `text`. `source` is the name of the user's deck, for messages.
  CalculixRun(const std::string& text, std::string source);

  /// Waits for ccx, and returns the path of its .dat file, which lasts as long as this object. Refuses a deck
  /// for which ccx reports an error. If `findings` is not null, also refuses a deck of which ccx ignores a
  /// line, and adds its first few other warnings there.
  std::filesystem::path finish(std::vector<Finding>* findings, const Progress& progress);

 private:
  std::string source_;
  ScratchFolder scratch_;
  std::optional<ChildProcess> ccx_;
};

}  // namespace beadwise
