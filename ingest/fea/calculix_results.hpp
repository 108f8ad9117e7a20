#pragma once

#include "ingest/fea/calculix_deck.hpp"
#include "ingest/fea/results.hpp"
#include "mechanics/recovery/stress_recovery.hpp"

namespace beadwise {

/// Reads the stresses at integration points that *EL PRINT writes to a .dat file. Each time in the file is a
/// load case.
void read_dat(const std::filesystem::path& path, const FeModel& deck, const ResultOptions& options,
              const LoadCaseSink& sink, std::vector<Finding>& findings);

/// The lowest positive factor of each *BUCKLE step in a .dat file; infinite for one that has none.
std::vector<double> read_buckling_factors(const std::filesystem::path& path);

/// Reads the stresses averaged at nodes that *EL FILE writes to a .frd file. The file does not say which axes
/// they are in, so the deck or the options must. `deck` may be null.
void read_frd(const std::filesystem::path& path, const FeModel* deck, const ResultOptions& options,
              const LoadCaseSink& sink, std::vector<Finding>& findings);

/// Matches the results in a file, in order of time, to the steps of its deck, and makes load cases of them.
class StepResults {
 public:
  /// `requested` is the member of a step that says whether it writes its stresses to this file. `deck` may be
  /// null.
  StepResults(const FeModel* deck, bool LoadStep::*requested, const ResultOptions& options, Position where,
              std::vector<Finding>& findings);

  /// Names the load case after the step that `time` falls in, checks that it is plausible, and recovers its
  /// surface stresses. Returns false if it is to be skipped: it belongs to a buckling step in a deck that
  /// also has static or transient steps, or to an increment that has no load yet.
  bool complete(LoadCase& load_case, double time, StressRecovery& recovery);
  /// Refuses results that stop before the deck's last step. Reports the steps and the structural elements
  /// that have no results.
  void finish() const;

 private:
  const LoadStep* advance(double time);

  const FeModel* deck_;
  bool LoadStep::*requested_;
  const ResultOptions& options_;
  Position where_;
  std::vector<Finding>& findings_;
  std::vector<const LoadStep*> steps_;  ///< The steps that load the model and write to this file.
  std::size_t current_ = 0;
  bool current_is_done_ = false;
  double time_ = kMissing;
};

/// Throw the errors for results that are truncated, and for results of another deck. `evidence` says what
/// shows it.
[[noreturn]] void refuse_cut_off(const Position& where, const std::string& evidence);
[[noreturn]] void refuse_other_deck(const Position& where, const FeModel& deck, const std::string& evidence);
/// The number in a field of a result line, times `scale`. Throws if it is absent or not finite.
double result_stress(std::string_view field, double scale, const Position& file, std::size_t line);

}  // namespace beadwise
