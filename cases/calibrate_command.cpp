#include <fmt/core.h>

#include "cases/calibration_report.hpp"
#include "cases/commands.hpp"
#include "cases/lab_inputs.hpp"
#include "cases/process_inputs.hpp"
#include "cases/summaries.hpp"
#include "core/records.hpp"
#include "core/toml_text.hpp"
#include "solver/feed_limit.hpp"

namespace beadwise {
namespace {

/// The plateaus of a log are the points of a sweep.
void add_plateaus(const std::filesystem::path& path, const Arguments& arguments, const ExtrusionPoint& common,
                  ExtrusionData& data, std::vector<Finding>& findings) {
  arguments.require("nozzle", "a log does not state it");
  const auto [log, summary] = read_log(path, table_options(arguments), arguments);
  if (log.temperature.empty()) arguments.require("temperature", "the log does not state it");
  if (log.feed.empty() && log.commanded_feed.empty())
    arguments.require("commanded_speed", "the log has no speed");
  findings.insert(findings.end(), log.findings.begin(), log.findings.end());
  const std::size_t before = data.sweeps.size();
  for (const Stretch& plateau : summary.plateaus) {
    const double command = log.commanded_feed.empty() ? arguments.quantity("commanded_speed")
                                                      : log.commanded_feed[(plateau.begin + plateau.end) / 2];
    const double feed = is_known(plateau.feed) ? plateau.feed : command;
    const double temperature = log.temperature.empty() ? common.temperature : plateau.temperature;
    if (plateau.force > 0 && feed > 0 && kPossibleTemperature.contains(temperature))
      data.sweeps.push_back(
          {temperature, common.nozzle, feed, plateau.force, plateau.feed / plateau.speed_ratio});
  }
  findings.push_back({{log.source},
                      fmt::format("{} of its {} are points of a sweep", data.sweeps.size() - before,
                                  count_of(summary.plateaus.size(), "plateau"))});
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
  screen_stalled(data.sweeps, findings);
  if (data.sweeps.empty() && data.flow_tests.empty() && data.rheometer.empty()) {
    arguments.require("sweeps", "there is no flow test or rheometer curve either");
    arguments["sweeps"].refuse("have no steady point at which the force rises with speed",
                               "Check them with `beadwise sensor`");
  }
  return data;
}

/// A rheometer also sees the plateau at low rates, which a power law lacks.
Polymer starting_polymer(const Arguments& arguments, const Session& session) {
  constexpr double kUsualRelaxationTime = 0.05;
  Polymer polymer = polymer_of(arguments, session);
  Viscosity& curve = polymer.viscosity;
  if (arguments.has("rheometer") && curve.law == ViscosityLaw::power_law) {
    curve.law = ViscosityLaw::cross;
    curve.relaxation_time = kUsualRelaxationTime;
    curve.viscosity *= std::pow(kUsualRelaxationTime, 1 - curve.flow_index);
  }
  return polymer;
}

Report run(const Arguments& arguments, Session& session) {
  std::vector<Finding> findings;
  const ExtrusionData data = read_data(arguments, findings);
  const Polymer start = starting_polymer(arguments, session);
  const Printer printer = printer_of(arguments);
  const ExtrusionFit fit(start, printer, data);
  Report report =
      report_calibration(fit, data, arguments.quantity("free_length"), arguments.path("output"), session);

  const HeldOutErrors errors = compare_nozzle_models(start, printer, data);
  Node& held_out = report.json.set("held_out", Node::list());
  for (const auto& [name, error] : errors.by_model)
    held_out.push(Node::table({{"model", name}, {"rmse_N", error}}));
  if (errors.points > 0)
    report.text +=
        fmt::format("\nError on the fastest third of each sweep ({}), when fitted to the rest:\n{}",
                    count_of(errors.points, "point"), records_text(held_out));

  Polymer polymer = fit.process().calibrated_polymer();
  if (arguments.has("name") || !session.name.empty())
    polymer.name = arguments.has("name") ? arguments["name"].text() : session.name;
  const std::string tests =
      fmt::format("{} of sweeps, {} and {} of a rheometer", count_of(data.sweeps.size(), "point"),
                  count_of(data.flow_tests.size(), "flow test"), count_of(data.rheometer.size(), "point"));
  polymer.description =
      fmt::format("{}, with its flow curve and hot end calibrated on {}", start.name, tests);
  polymer.sources["viscosity"] = data.rheometer.empty() ? "predicted: fitted to extrusion tests"
                                                        : "measured: fitted to the rheometer's curves";
  polymer.sources["constants"] = "predicted: fitted to extrusion tests";
  session.files.write(arguments.path("output") / "polymer.toml", to_toml(to_node(polymer)));
  session.polymer = polymer;
  report.text = fmt::format("Calibrated {} on {}\n{}{}", one_line(polymer.name), tests,
                            file_findings_text(findings), report.text);
  report.json.set("findings", findings_node(findings));
  return report;
}

}  // namespace

Command calibrate_command() {
  using enum Parameter::Kind;
  return {
      "calibrate",
      "Fit a polymer's flow curve and the nozzle models to extrusion tests",
      "A sweep is a table of force and filament_speed, or a sensor log with times. A flow test has flow and "
      "mass, and a\n"
      "rheometer's table shear_rate and viscosity. Each may have temperature and nozzle. --material takes "
      "polymer.toml.\n\n"
      "Example:\n  beadwise calibrate --material pla --sweep sweeps/ --rheometer curve.csv --nozzle 0.4mm -o "
      "results",
      std::vector<Parameter>{
          result_folder_parameter("folder for polymer.toml, tables and plots"),
          material_parameter(),
          {.name = "sweeps", .kind = inputs, .help = "of force against filament speed", .option = "sweep"},
          {.name = "flow_tests",
           .kind = inputs,
           .help = "of extruded mass against commanded flow",
           .option = "flow_test"},
          {"rheometer", inputs, "curves of viscosity against shear rate"},
          {"name", text, "of the calibrated polymer"},
          Parameter::quantity("nozzle", Dimension::length, kPossibleNozzle,
                              "its diameter, for files that do not state it"),
          Parameter::quantity("temperature", Dimension::temperature, kPossibleTemperature,
                              "for files that do not state it"),
          Parameter::quantity("free_length", Dimension::length, {1e-4, 1},
                              "of filament without a guide, which may buckle",
                              format_quantity(kUsualFreeLength, Dimension::length))} +
          table_parameters() + log_parameters() + printer_parameters(),
      "calibration",
      run};
}

}  // namespace beadwise
