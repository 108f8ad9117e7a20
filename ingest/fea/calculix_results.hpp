#pragma once

#include "ingest/fea/calculix_deck.hpp"
#include "ingest/fea/results.hpp"
#include "mechanics/recovery/stress_recovery.hpp"

namespace beadwise {

/// Stresses at integration points, from *EL PRINT. Each time in the file is a load case.
void read_dat(const std::filesystem::path& path, const FeModel& deck, const ResultOptions& options,
              const LoadCaseSink& sink, std::vector<Finding>& findings);

/// The lowest positive factor of each *BUCKLE step in a .dat file; infinite for one that has none.
std::vector<double> read_buckling_factors(const std::filesystem::path& path);

/// Stresses averaged at nodes, from *EL FILE. The file does not show its frame: the deck or the options must.
void read_frd(const std::filesystem::path& path, const FeModel* deck, const ResultOptions& options,
              const LoadCaseSink& sink, std::vector<Finding>& findings);

/// Follows the results in a file through the steps of its deck, and makes load cases of them.
class StepResults {
 public:
  /// `requested` says whether a step writes its stresses to this file. `deck` may be null.
  StepResults(const FeModel* deck, bool LoadStep::*requested, const ResultOptions& options, Position where,
              std::vector<Finding>& findings);

  /// Names the stresses of this time after their step, and recovers those at the surface. Returns false if
  /// they are no load case: those of a buckling step beside static ones, or of an increment that has no load
  /// yet.
  bool complete(LoadCase& load_case, double time, StressRecovery& recovery);
  /// Refuses results that stop before the deck's last step, and reports the steps and the structural elements
  /// that have none.
  void finish() const;

 private:
  const LoadStep* advance(double time);

  const FeModel* deck_;
  bool LoadStep::*requested_;
  const ResultOptions& options_;
  Position where_;
  std::vector<Finding>& findings_;
  std::vector<const LoadStep*> steps_;  ///< Those that load the model, and write to the file.
  std::size_t current_ = 0;
  bool current_is_done_ = false;
  double time_ = kMissing;
};

[[noreturn]] void refuse_cut_off(const Position& where, const std::string& sign);
[[noreturn]] void refuse_other_deck(const Position& where, const FeModel& deck, const std::string& sign);
/// The stress in a field of a result line, or an error if it is not a finite number.
double result_stress(std::string_view field, double scale, const Position& file, std::size_t line);

}  // namespace beadwise
