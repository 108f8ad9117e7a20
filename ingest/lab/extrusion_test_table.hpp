#pragma once

#include <filesystem>
#include <vector>

#include "io/tables/column_table.hpp"
#include "materials/records/extrusion_test.hpp"

namespace beadwise {

/// Reads a sweep: extrusion force against filament speed. In all three readers, `common` supplies the
/// temperature and nozzle of a table without those columns, and rows that are left out are added to
/// `findings`.
std::vector<ExtrusionPoint> read_sweep(const std::filesystem::path& path, const TableOptions& options,
                                       const ExtrusionPoint& common, std::vector<Finding>& findings);
/// Reads a flow test: extruded mass against commanded volumetric flow.
std::vector<ExtrusionPoint> read_flow_test(const std::filesystem::path& path, const TableOptions& options,
                                           const ExtrusionPoint& common, std::vector<Finding>& findings);
/// Reads a flow curve. A complex viscosity against angular frequency is taken as the steady viscosity against
/// shear rate, by the Cox-Merz rule.
std::vector<RheometerPoint> read_rheometer(const std::filesystem::path& path, const TableOptions& options,
                                           const ExtrusionPoint& common, std::vector<Finding>& findings);

/// Whether a table has a time column and at least 100 rows, so that it is a sensor log to be reduced and not
/// a list of steady points.
bool is_timed(const std::filesystem::path& path, const TableOptions& options);

}  // namespace beadwise
