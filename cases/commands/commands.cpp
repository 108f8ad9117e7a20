#include "cases/commands/commands.hpp"

namespace beadwise {

const std::vector<Command>& commands() {
  static const std::vector<Command> all{
      run_command(),       materials_command(),    sensor_command(),   tensile_command(),
      join_command(),      calibrate_command(),    audit_command(),    fit_command(),
      suggest_command(),   predict_command(),      explain_command(),  study_command(),
      allowable_command(), fit_envelope_command(), envelope_command(), laminate_command(),
      export_command(),    check_command(),        orient_command(),   sweep_command(),
      optimize_command(),  gcode_command(),        part_command(),     monitor_command()};
  return all;
}

}  // namespace beadwise
