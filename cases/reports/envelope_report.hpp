#pragma once

#include "cases/reports/report.hpp"
#include "cases/workflows/fit_envelope.hpp"

namespace beadwise {

Report envelope_report(const Envelope& envelope);

/// Puts the fitted values and the scores of the criteria before the report of their envelope.
void add_envelope_fit(const FittedEnvelope& fitted, const FailurePoints& points, Report& report);
std::string criterion_scores_csv(const std::vector<CriterionScore>& scores);

}  // namespace beadwise
