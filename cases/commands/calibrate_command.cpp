
#include <fmt/core.h>

#include "cases/commands/arguments/lab_inputs.hpp"
#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/calibration_report.hpp"
#include "ingest/lab/extrusion_test_table.hpp"
#include "io/toml_text.hpp"

namespace beadwise {
namespace {

void add_plateaus(const std::filesystem::path& path, const Arguments& arguments, ExtrusionPoint common,
                  ExtrusionData& data, std::vector<Finding>& findings) {
  const ReducedLog reduced = read_log(path, table_options(arguments), arguments);
  common.commanded_feed = arguments.quantity("commanded_speed");
  const std::vector<ExtrusionPoint> points = extrusion_points_of(reduced, common);
  std::ranges::copy(points, std::back_inserter(data.sweeps));
  std::ranges::copy(reduced.log.findings, std::back_inserter(findings));
  findings.push_back({{reduced.log.source},
                      fmt::format("{} of its {} are points of a sweep", points.size(),
                                  count_of(reduced.summary.plateaus.size(), "plateau"))});
}

ExtrusionData read_data(const Arguments& arguments, std::vector<Finding>& findings) {
  const ExtrusionPoint common{arguments.quantity("temperature"), arguments.quantity("nozzle")};
  const TableOptions options = table_options(arguments);
  ExtrusionData data;
  for (const std::filesystem::path& path : arguments.paths("sweeps")) {
    if (is_timed(path, options))
      add_plateaus(path, arguments, common, data, findings);
    else
      std::ranges::copy(read_sweep(path, options, common, findings), std::back_inserter(data.sweeps));
  }
  for (const std::filesystem::path& path : arguments.paths("flow_tests"))
    data.flow_tests.push_back(read_flow_test(path, options, common, findings));
  for (const std::filesystem::path& path : arguments.paths("rheometer"))
    std::ranges::copy(read_rheometer(path, options, common, findings), std::back_inserter(data.rheometer));
  if (data.flow_tests.empty() && data.rheometer.empty())
    arguments.require("sweeps", "there is no flow test or rheometer curve either");
  return data;
}

Report run(const Arguments& arguments, Session& session) {
  std::vector<Finding> findings;
  ExtrusionData data = read_data(arguments, findings);
  const CalibrationOptions options{printer_of(arguments),
                                   arguments.has("name") ? arguments["name"].text() : session.name,
                                   arguments.quantity("free_length"), session.progress_if_slow()};
  const PolymerCalibration calibration =
      calibrate_polymer(std::move(data), polymer_of(arguments, session), options);
  std::ranges::copy(calibration.findings, std::back_inserter(findings));
  Report report = report_calibration(calibration, findings, arguments.path("output"), session.files);
  session.files.write(arguments.path("output") / "polymer.toml", to_toml(to_node(calibration.polymer)));
  session.polymer = calibration.polymer;
  return report;
}

}  // namespace

Command calibrate_command() {
  using enum Parameter::Kind;
  return {"calibrate",
          "Fit a polymer's flow curve and the nozzle models to extrusion tests",
          "A sweep is a table of force and filament_speed, or a sensor log with times. A flow test has\n"
          "the columns flow and mass, and a rheometer's table has shear_rate and viscosity. Each may\n"
          "also have temperature and nozzle. Give the resulting polymer.toml to other commands as\n"
          "--material.\n\n"
          "Example:\n"
          "  beadwise calibrate --material pla --sweep sweeps/ --rheometer curve.csv \\\n"
          "      --nozzle 0.4mm -o results",
          std::vector<Parameter>{
              result_folder_parameter("folder for polymer.toml, tables and plots"),
              material_parameter(),
              {.name = "sweeps",
               .kind = inputs,
               .help = "tables or logs of force against filament speed",
               .option = "sweep"},
              {.name = "flow_tests",
               .kind = inputs,
               .help = "tables of extruded mass against commanded flow",
               .option = "flow_test"},
              {"rheometer", inputs, "curves of viscosity against shear rate"},
              {"name", text, "the name of the calibrated polymer"},
              Parameter::quantity("nozzle", Dimension::length, kPossibleNozzle,
                                  "the nozzle diameter, for files that do not state it"),
              Parameter::quantity("temperature", Dimension::temperature, kPossibleTemperature,
                                  "the temperature of the melt, for files that do not state it"),
              Parameter::quantity("free_length", Dimension::length, {1e-4, 1},
                                  "the unguided length of filament, which may buckle",
                                  format_quantity(kUsualFreeLength, Dimension::length))} +
              table_parameters() + log_parameters() + printer_parameters(),
          "calibration",
          run};
}

}  // namespace beadwise
