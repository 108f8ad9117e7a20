#pragma once

#include <filesystem>
#include <vector>

#include "ingest/column_table.hpp"

namespace beadwise {

/// Filament pushed through a hot end into the air. What was not measured is missing.
struct ExtrusionPoint {
  double temperature = kMissing;
  double nozzle = kMissing;
  double feed = kMissing;
  double force = kMissing;
  double commanded_feed = kMissing;
  double commanded_flow = kMissing;  ///< Of solid filament.
  double mass = kMissing;            ///< Extruded from the same commanded length at every point.
};

struct RheometerPoint {
  double temperature, rate, viscosity;
};

/// `common` stands in for the temperature and the nozzle of a table without them. Each reader reports the
/// rows that it leaves out.
std::vector<ExtrusionPoint> read_sweep(const std::filesystem::path& path, const TableOptions& options,
                                       const ExtrusionPoint& common, std::vector<Finding>& findings);
std::vector<ExtrusionPoint> read_flow_test(const std::filesystem::path& path, const TableOptions& options,
                                           const ExtrusionPoint& common, std::vector<Finding>& findings);
/// A complex viscosity against angular frequency counts as the steady one, by the Cox-Merz rule.
std::vector<RheometerPoint> read_rheometer(const std::filesystem::path& path, const TableOptions& options,
                                           const ExtrusionPoint& common, std::vector<Finding>& findings);

/// Whether a table has times, so that it is a log to be reduced and not a list of points.
bool is_timed(const std::filesystem::path& path, const TableOptions& options);

}  // namespace beadwise
