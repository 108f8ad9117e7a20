#pragma once

#include "cases/workflows/envelope.hpp"
#include "envelope/fit/fit_assessment.hpp"
#include "materials/records/failure_points.hpp"

namespace beadwise {

struct EnvelopeFitOptions {
  Card known;  ///< The name and criterion of the result, and any mean values to hold fixed.
  Basis basis = Basis::b;
  Progress progress;
};

struct FittedEnvelope {
  EnvelopeFit fit;
  Envelope envelope;
  std::vector<CriterionScore> scores;  ///< The score of every criterion on the same points.
};

/// Fits an envelope to the stresses at which specimens broke, and compares the criteria on them.
/// Refuses a point at under half or over twice the fitted envelope, which is more likely a typing error than
/// scatter.
FittedEnvelope fit_failure_points(const FailurePoints& points, const EnvelopeFitOptions& options = {});

}  // namespace beadwise
