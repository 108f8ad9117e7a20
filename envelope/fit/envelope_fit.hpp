#pragma once

#include <span>
#include <vector>

#include "envelope/criteria.hpp"

namespace beadwise {

/// A fitted strength or interaction, as the card states it.
struct FittedValue {
  Property property;
  double value;
  double standard_error;
  /// For an interaction, the value at which its term vanishes, as in Tsai-Wu with f* = 0. Missing for a
  /// strength.
  double without_interaction = kMissing;

  /// Whether an interaction differs from none by more than two standard errors. False for a strength.
  [[nodiscard]] bool is_significant() const {
    return std::abs(value - without_interaction) > 2 * standard_error;
  }
};

struct EnvelopeFit {
  Card card;  ///< A complete card of mean strengths, which are not allowables; see `allowable_card`.
  std::vector<FittedValue> values;
  double rms = 0;  ///< The root mean square of the failure index minus 1, over the points.
};

/// Fits an envelope to failure `points`, the stresses in material axes at which specimens broke, by least
/// squares on the failure index minus 1. Refuses points that do not give Yt, unless `known` has it.
///
/// A strength is fitted only if it governs some point, and an interaction only if points load both of its
/// components and determine it. The rest come from `known`, or are assumed. The interactions are fitted as
/// correlations of a matrix that is kept positive definite, so the surface is closed at every step.
EnvelopeFit fit_envelope(std::span<const Stress> points, const CriterionKind& kind, const Card& known);

}  // namespace beadwise
