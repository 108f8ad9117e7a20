#pragma once

#include <span>
#include <string>
#include <vector>

#include "cases/commands/arguments/shared_inputs.hpp"
#include "ingest/stress_files.hpp"

/// The parameters that name stress results, and their typed values.
namespace beadwise {

Parameter stresses_parameter();
/// How to read them: frame, order, unit, arrays, columns.
std::vector<Parameter> reading_parameters();

/// The files, with those that go with them protected from being overwritten.
std::vector<std::filesystem::path> stress_files(const Arguments& arguments, Session& session);
/// How to read them for a material of this modulus, which shows a deck's units. The session notes each file.
ResultOptions result_options(const Arguments& arguments, Frame wanted, double modulus, Session& session);
/// The frame in which a command without a raster of its own wants them: global if there is a build direction.
Frame wanted_frame(const Arguments& arguments);

Parameter build_direction_parameter();
/// Empty for stresses in material axes.
std::optional<Vector3> build_direction_of(const Arguments& arguments);

Parameter min_reserve_parameter();

}  // namespace beadwise
