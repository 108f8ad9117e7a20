#pragma once

#include "cases/reports/report.hpp"
#include "cases/workflows/calibrate.hpp"
#include "io/output/output_files.hpp"

namespace beadwise {

/// Reports the constants, their correlations and the feed limits, and writes them with plots into `folder`.
Report report_calibration(const PolymerCalibration& calibration, const std::vector<Finding>& findings,
                          const std::filesystem::path& folder, OutputFiles& files);

}  // namespace beadwise
