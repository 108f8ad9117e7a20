#pragma once

#include <span>
#include <string>
#include <vector>

#include "cases/session.hpp"
#include "ingest/results.hpp"
#include "ingest/stress_table.hpp"

/// The parameters that name stress results, and their typed values.
namespace beadwise {

Parameter stresses_parameter();
/// How to read them: frame, order, unit, arrays, columns.
std::vector<Parameter> reading_parameters();

/// The files, with those that go with them protected from being overwritten.
std::vector<std::filesystem::path> stress_files(const Arguments& arguments, Session& session);
ResultOptions result_options(const Arguments& arguments, Frame wanted);

/// The frame of a table: that of its headers, unless the options say otherwise.
Frame frame_of(const StressTable& table, const ResultOptions& options);

/// "45°/-45°".
std::string raster_text(std::span<const double> angles);

}  // namespace beadwise
