#pragma once

#include <filesystem>
#include <vector>

#include "cases/session.hpp"
#include "solver/log_reduction.hpp"
#include "solver/tensile_analysis.hpp"

namespace beadwise {

/// The parameters that say how to read tensile exports and sensor logs.

std::vector<Parameter> tensile_parameters();
/// Each pull of the file. The user's section and grip distance take the place of its own.
std::vector<TensileRecord> read_specimens(const std::filesystem::path& path, const Arguments& arguments);
/// A missing area changes nothing.
void set_section(TensileRecord& record, double area);
/// The record's findings become notes.
TensileResult analyse_specimen(const TensileRecord& record, const Arguments& arguments);

Parameter sample_rate_parameter();
Parameter zero_parameter();
std::vector<Parameter> log_parameters();
struct ReducedLog {
  SensorLog log;
  LogSummary summary;
};
ReducedLog read_log(const std::filesystem::path& path, const TableOptions& table, const Arguments& arguments);

}  // namespace beadwise
