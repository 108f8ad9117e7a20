#pragma once

#include "ingest/fea/deck_lines.hpp"
#include "part/part_solver.hpp"

namespace beadwise {

/// Solves a part with CalculiX, in a scratch folder. Throws `MissingSolver` if ccx is not on the PATH.
class CalculixSolver final : public PartSolver {
 public:
  /// `lines` are those of the deck that the model was read from, and must outlive the solver.
  explicit CalculixSolver(const DeckText& lines) : lines_(lines) {}

  SolveSummary solve(const FeModel& model, const PrintedPart& part, const SolveOptions& options,
                     const LoadCaseSink& sink) const override;

 private:
  const DeckText& lines_;
};

}  // namespace beadwise
