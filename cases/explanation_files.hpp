#pragma once

#include <filesystem>

#include "cases/session.hpp"
#include "learn/explanation.hpp"

namespace beadwise {

/// Writes shapley.csv and a plot for each response, and adds the leading factors to the report.
/// `lines` are those of the explained settings in their table.
void deliver_explanations(const Explanations& explanations, const Indices& lines,
                          const std::filesystem::path& folder, Session& session, Report& report);

}  // namespace beadwise
