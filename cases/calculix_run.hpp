#pragma once

#include <optional>
#include <string>

#include "core/interruption.hpp"
#include "core/process.hpp"
#include "ingest/calculix_deck.hpp"
#include "ingest/load_case.hpp"

namespace beadwise {

/// Thrown if ccx is not on the PATH.
class MissingSolver : public std::runtime_error {
 public:
  MissingSolver() : std::runtime_error("cannot run ccx; install calculix-ccx, or give --no-solve") {}
};

/// ccx at work on a deck in a scratch folder. Both go with the object, on Ctrl-C too.
class CalculixRun {
 public:
  /// `source` is the user's deck, for messages.
  CalculixRun(const std::string& text, std::string source);

  /// Waits for ccx, and returns its .dat file. Refuses a deck that ccx finds fault with. With `findings`,
  /// also one of which it ignores a line; its other warnings go there.
  std::filesystem::path finish(std::vector<Finding>* findings);

 private:
  SignalPause pause_;
  std::string source_;
  ScratchFolder scratch_;
  std::optional<ChildProcess> ccx_;
};

/// Solves the deck's steps on a model from `part_model`, and passes on each load case in global axes. `deck`
/// has the elements' new axes and regions.
void solve_static_steps(const std::string& model, CalculixDeck deck, const LoadCaseSink& sink,
                        std::vector<Finding>& findings);

}  // namespace beadwise
