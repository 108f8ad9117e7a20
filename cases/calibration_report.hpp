#pragma once

#include "cases/session.hpp"
#include "solver/extrusion_fit.hpp"

namespace beadwise {

/// Reports the constants, their correlations and the feed limits, and writes them with plots into `folder`.
Report report_calibration(const ExtrusionFit& fit, const ExtrusionData& data, double free_length,
                          const std::filesystem::path& folder, Session& session);

}  // namespace beadwise
