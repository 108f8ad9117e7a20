#pragma once

#include <span>
#include <string>
#include <vector>

#include "cases/commands/arguments/shared_inputs.hpp"
#include "ingest/stress_files.hpp"

/// The parameters that name stress results, and their typed values.
namespace beadwise {

Parameter stresses_parameter();
/// The parameters that say how to read the stresses: frame, order, unit, arrays, columns.
std::vector<Parameter> reading_parameters();

/// The result files. They and their solver decks are protected from being overwritten.
std::vector<std::filesystem::path> stress_files(const Arguments& arguments, Session& session);
/// The options for reading the stresses in the `wanted` frame. The material's `modulus` serves to recognise
/// the units of a solver deck. The session notes each file that is read, and must outlive the options.
ResultOptions result_options(const Arguments& arguments, Frame wanted, double modulus, Session& session);
/// The frame of stresses for a command that chooses the raster itself: global if a build direction is given,
/// and otherwise material.
Frame wanted_frame(const Arguments& arguments);

Parameter build_direction_parameter();
/// Empty for stresses in material axes.
std::optional<Vector3> build_direction_of(const Arguments& arguments);

Parameter min_reserve_parameter();

}  // namespace beadwise
