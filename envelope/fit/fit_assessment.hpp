#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "envelope/fit/envelope_fit.hpp"

/// Compares criteria on a set of failure points, and turns a fitted envelope into design allowables.
namespace beadwise {

struct CriterionScore {
  std::string_view name;
  std::size_t constants = 0;  ///< How many constants were fitted.
  /// The root mean square of the failure index minus 1, after a fit to all points. Missing if the criterion
  /// cannot be fitted.
  double rms = kMissing;
  double held_out_rms = kMissing;  ///< The same in ten-fold cross-validation.
  /// Whether `held_out_rms` exceeds the best by over 5%, and by over two standard errors of the paired
  /// differences.
  bool worse_than_best = false;
};

/// Fits and scores each of `criterion_kinds()`, in that order.
std::vector<CriterionScore> compare_criteria(std::span<const Stress> points, const Card& known,
                                             const Progress& progress = {});

/// The fitted card with each strength lowered to a basis value, and its normalised interactions kept.
///
/// A point's failure index is its load over the envelope's load in that direction, so the indices of the
/// points that one strength governs are a sample of that strength. With fewer than six such points, a scatter
/// of 15% is assumed and noted in the card. `kind` and `points` must be those of the fit. Refuses too few
/// points to show any scatter.
Card allowable_card(const EnvelopeFit& fit, const CriterionKind& kind, std::span<const Stress> points,
                    Basis basis);

}  // namespace beadwise
