#pragma once

#include "cases/calculix/calculix_run.hpp"
#include "mechanics/buckling.hpp"
#include "mechanics/loads/fe_model.hpp"

namespace beadwise {

/// A background run of ccx that finds the buckling factors of some steps of a deck.
///
/// ccx seeks the factors nearest to 1 and misses any below 0.5, so a strut at six times its buckling load
/// gets the factor of its second mode. The loads are therefore scaled down, and solved again, until the
/// factor is large.
class BucklingRun {
 public:
  /// The least factor from ccx that is taken to be the lowest one. The second mode of a column has at most
  /// nine times the load of the first, so a factor above this hides no lower one.
  static constexpr double kLeastTrusted = 10;

  /// Starts ccx. `model` is the text of the deck without its steps. `model`, `deck` and the steps must
  /// outlive the run. A step that cannot be posed as a linear buckling step adds a finding that voids the
  /// verdict.
  BucklingRun(const std::string& model, const FeModel& deck, const std::vector<const LoadStep*>& steps,
              std::vector<Finding>& findings);

  /// Waits for ccx, and runs it again as needed. Factors are accurate up to at least three times
  /// `of_interest`; larger ones may be too high.
  Buckling finish(double of_interest, const Progress& progress);

 private:
  void start();

  const std::string& model_;
  const FeModel& deck_;
  /// The steps being solved, each with the scale on its loads.
  std::vector<std::pair<const LoadStep*, double>> pending_;
  std::optional<CalculixRun> run_;
};

/// The buckling factors of a solved deck, from the results of its *BUCKLE steps; no cases if it has none.
/// Runs ccx again if it may have missed a lower factor, or if a static step has loads that no *BUCKLE step
/// covers.
Buckling buckling_of_solved_deck(const FeModel& deck, const std::filesystem::path& results,
                                 std::vector<Finding>& findings, const Progress& progress);

}  // namespace beadwise
