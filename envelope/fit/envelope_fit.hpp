#pragma once

#include <span>
#include <vector>

#include "envelope/criteria.hpp"

namespace beadwise {

struct FittedValue {
  Property property;
  double value;
  double standard_error;
  /// For an interaction: the value at which its term vanishes, as in Tsai-Wu with f* = 0. Else missing.
  double without_interaction = kMissing;

  [[nodiscard]] bool is_significant() const {
    return std::abs(value - without_interaction) > 2 * standard_error;
  }
};

struct EnvelopeFit {
  Card card;  ///< Complete, of mean strengths.
  std::vector<FittedValue> values;
  double rms = 0;  ///< Of the failure index minus 1.
};

/// The envelope whose failure index at the points is nearest 1, by least squares.
///
/// A strength is fitted only if it governs some point, and an interaction only if points load both of its
/// components and determine it. The rest come from `known`, or are assumed. The interactions are fitted as
/// correlations of a matrix that is kept positive definite, so the surface is closed at every step.
EnvelopeFit fit_envelope(std::span<const Stress> points, const CriterionKind& kind, const Card& known);

}  // namespace beadwise
