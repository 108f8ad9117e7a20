#pragma once

#include <filesystem>
#include <vector>

#include "io/tables/column_table.hpp"
#include "materials/records/extrusion_test.hpp"

namespace beadwise {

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
