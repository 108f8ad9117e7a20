#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "envelope/fit/envelope_fit.hpp"

/// What a fitted envelope is worth: against other criteria, and as an allowable.
namespace beadwise {

struct CriterionScore {
  std::string_view name;
  std::size_t constants = 0;
  double rms = kMissing;  ///< Of the index minus 1, fitted to all points. Missing if it cannot be fitted.
  double held_out_rms = kMissing;  ///< The same for points left out of the fit, over ten folds.
  bool worse_than_best = false;    ///< By over 5%, and two standard errors of the paired differences.
};

std::vector<CriterionScore> compare_criteria(std::span<const Stress> points, const Card& known,
                                             const Progress& progress = {});

/// The fitted card with each strength lowered to a basis value, and its normalised interactions kept.
///
/// A point's index is its load over the envelope's, so the indices of the points that one strength governs
/// are a sample of that strength. With under six such points a wide scatter is assumed.
Card allowable_card(const EnvelopeFit& fit, const CriterionKind& kind, std::span<const Stress> points,
                    Basis basis);

}  // namespace beadwise
