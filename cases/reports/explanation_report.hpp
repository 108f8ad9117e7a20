#pragma once

#include "cases/reports/report.hpp"
#include "io/output/output_files.hpp"
#include "learn/explain/explanation.hpp"

namespace beadwise {

/// Writes shapley.csv and a plot for each response, and adds the importance of each factor to the report.
void deliver_explanations(const Explanations& explanations, const std::filesystem::path& folder,
                          OutputFiles& files, Report& report);

}  // namespace beadwise
