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
/// A record for each specimen in the file. Dimensions among the arguments replace those in the file.
std::vector<TensileRecord> read_specimens(const std::filesystem::path& path, const Arguments& arguments);

Parameter sample_rate_parameter();
Parameter zero_parameter();
std::vector<Parameter> log_parameters();
ReducedLog read_log(const std::filesystem::path& path, const TableOptions& table, const Arguments& arguments);

/// The log that the parameter `name` gives, as it was recorded.
SensorLog raw_log_of(const Arguments& arguments, std::string_view name);

}  // namespace beadwise
