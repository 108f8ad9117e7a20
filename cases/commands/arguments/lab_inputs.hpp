#pragma once

#include <filesystem>
#include <vector>

#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/workflows/tensile.hpp"
#include "ingest/lab/sensor_log_file.hpp"
#include "ingest/lab/tensile_export.hpp"
#include "lab/log_reduction.hpp"

namespace beadwise {

/// The parameters that say how to read tensile exports and sensor logs.

std::vector<Parameter> tensile_parameters();
TensileOptions tensile_options(const Arguments& arguments);
/// Each pull of the file. The user's section and grip distance take the place of its own.
std::vector<TensileRecord> read_specimens(const std::filesystem::path& path, const Arguments& arguments);

Parameter sample_rate_parameter();
Parameter zero_parameter();
std::vector<Parameter> log_parameters();
ReducedLog read_log(const std::filesystem::path& path, const TableOptions& table, const Arguments& arguments);

}  // namespace beadwise
