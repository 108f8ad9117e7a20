#pragma once

#include "core/progress.hpp"
#include "mechanics/buckling.hpp"
#include "mechanics/loads/fe_model.hpp"
#include "mechanics/loads/load_case.hpp"
#include "part/mapping/printed_part.hpp"

namespace beadwise {

struct SolveOptions {
  bool buckling = true;
  /// Called once all static cases are delivered. Buckling factors up to three times its result must be
  /// resolved; higher ones decide nothing, and may be rough.
  std::function<double()> factor_of_interest;
  Progress progress;
};

struct SolveSummary {
  Buckling buckling;              ///< Its cases are named as the steps. It has none if buckling was left out.
  std::vector<Finding> findings;  ///< Such as a mesh that cannot show the peak stress.
};

/// A finite-element solver for printed parts. `check_part` needs nothing else of one.
class PartSolver {
 public:
  virtual ~PartSolver() = default;

  /// Solves each step of `model` with the part's stiffness, and passes its load case to `sink`.
  ///
  /// The model is in mm, N and MPa, and the part is mapped onto its mesh. A load case has the name of its
  /// step, and stresses by cell, in Pa and in the mesh's axes. They must include the peaks at the surface, as
  /// `StressRecovery` gives them. Throws if the model cannot be solved: no result is better than a wrong one.
  virtual SolveSummary solve(const FeModel& model, const PrintedPart& part, const SolveOptions& options,
                             const LoadCaseSink& sink) const = 0;
};

}  // namespace beadwise
