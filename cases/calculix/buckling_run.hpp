#pragma once

#include "cases/calculix/calculix_run.hpp"
#include "mechanics/buckling.hpp"
#include "mechanics/loads/fe_model.hpp"

namespace beadwise {

/// ccx at work on the buckling factors of some steps of a deck.
///
/// ccx seeks the factors nearest to 1 and passes over any below 0.5, so a strut at six times its buckling
/// load gets the factor of its second mode. The loads are therefore scaled down until the factor is large.
class BucklingRun {
 public:
  /// The next mode of a column has at most nine times the load, so a factor above this hides no other.
  static constexpr double kLeastTrusted = 10;

  /// `model` is the deck without its steps. All arguments must outlive the run. A step that no linear
  /// buckling step can stand for voids the verdict.
  BucklingRun(const std::string& model, const FeModel& deck, const std::vector<const LoadStep*>& steps,
              std::vector<Finding>& findings);

  /// Factors are resolved up to three times `of_interest` or more; those above may be too high.
  Buckling finish(double of_interest, const Progress& progress);

 private:
  void start();

  const std::string& model_;
  const FeModel& deck_;
  std::vector<std::pair<const LoadStep*, double>> pending_;  ///< Each with the scale of its loads.
  std::optional<CalculixRun> run_;
};

/// The factors on the loads of a solved deck that its *BUCKLE steps show. The buckling is solved again if ccx
/// may have passed over a lower factor, or if a static step has other loads than theirs.
Buckling buckling_of_solved_deck(const FeModel& deck, const std::filesystem::path& results,
                                 std::vector<Finding>& findings, const Progress& progress);

}  // namespace beadwise
