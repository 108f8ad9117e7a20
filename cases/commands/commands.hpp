#pragma once

#include "cases/commands/command.hpp"
#include "cases/sweep/team.hpp"

/// A new command is one file with a function like these, and one entry in `commands()`.
namespace beadwise {

Command run_command();
Command materials_command();
Command sensor_command();
Command tensile_command();
Command join_command();
Command calibrate_command();
Command audit_command();
Command suggest_command();
Command fit_command();
Command predict_command();
Command explain_command();
Command study_command();
Command envelope_command();
Command fit_envelope_command();
Command allowable_command();
Command laminate_command();
Command export_command();
Command check_command();
Command orient_command();
Command gcode_command();
Command part_command();
Command monitor_command();
Command sweep_command();
Command optimize_command();

/// The main loop of every MPI process but rank 0. It computes its share of each sweep that rank 0 broadcasts,
/// and returns at an empty broadcast.
void serve_sweeps(const Team& team);

}  // namespace beadwise
