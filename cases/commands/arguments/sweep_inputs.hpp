#pragma once

#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/workflows/sweep.hpp"

namespace beadwise {

/// The models of a sweep in the form of their files, so that they can be hashed and sent to other processes.
Node sweep_models(const Arguments& arguments, const Session& session);
SettingSweep sweep_settings(const Arguments& arguments);

struct SweepInputs {
  Sweep sweep;
  std::vector<Finding> findings;
  std::map<std::string, std::string> hashes;  ///< The SHA-256 of each file of settings and of stresses.
};
/// `models` are from `sweep_models`.
SweepInputs read_sweep_inputs(const Arguments& arguments, const Node& models, Session& session);

}  // namespace beadwise
