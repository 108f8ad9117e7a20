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

/// Passes on the stresses of the files a part at a time. Refuses those that cannot be had in this frame.
/// `modulus` is the material's, by which a deck's units are told.
void read_stresses(std::span<const std::filesystem::path> paths, const Arguments& arguments, Frame frame,
                   double modulus, const std::function<void(std::span<const Stress>)>& sink,
                   std::vector<Finding>& findings);

/// In global axes if there is a build direction, and else in material axes. Refuses stresses that are all
/// zero.
std::vector<Stress> all_stresses(std::span<const std::filesystem::path> paths, const Arguments& arguments,
                                 double modulus, std::vector<Finding>& findings);
[[noreturn]] void refuse_zero_stresses(const std::filesystem::path& path);

Parameter build_direction_parameter();
/// Empty for stresses in material axes.
std::optional<Vector3> build_direction_of(const Arguments& arguments);

/// "45°/-45°".
std::string raster_text(std::span<const double> angles);

}  // namespace beadwise
