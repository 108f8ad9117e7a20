#include <fmt/core.h>

#include "cases/card_inputs.hpp"
#include "cases/commands.hpp"
#include "cases/envelope_files.hpp"
#include "cases/process_inputs.hpp"
#include "cases/stress_inputs.hpp"
#include "cases/summaries.hpp"
#include "core/records.hpp"
#include "envelope/setting_search.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

constexpr double kCubicCentimetre = 1e-6;

/// The tested ends, and the tenths of a millimetre between them.
std::vector<double> nozzles_of(const Arguments& arguments, const Model& model) {
  std::vector<double> nozzles;
  for (const Node& item : arguments.items("nozzles"))
    nozzles.push_back(item.quantity(Dimension::length, kPossibleNozzle));
  if (!nozzles.empty()) return nozzles;
  const Range tested = model.range.tested("nozzle");
  nozzles = {tested.low};
  for (long tenths = std::lround(std::floor(tested.low * 1e4 + 1.01));
       static_cast<double>(tenths) < tested.high * 1e4 - 0.01; ++tenths)
    nozzles.push_back(static_cast<double>(tenths) / 1e4);
  if (tested.high > tested.low) nozzles.push_back(tested.high);
  return nozzles;
}

std::vector<double> rasters_of(const SearchProblem& problem, const SettingChoice& choice) {
  std::vector<double> angles = problem.pattern;
  for (double& angle : angles)
    angle =
        std::fmod(std::round((angle + choice.setting.angle) / kDegree * 1000) / 1000 + 720, 180) * kDegree;
  return angles;
}

Node record_of(const SearchProblem& problem, const SettingChoice& choice) {
  const auto shown = [](double length) { return std::round(length * 1e7) / 1e4; };
  return Node::table({{"layer_height_mm", shown(choice.setting.layer_height)},
                      {"nozzle_mm", shown(choice.setting.nozzle)},
                      {"speed_mm_s", shown(choice.setting.speed)},
                      {"raster", problem.build ? raster_text(rasters_of(problem, choice)) : ""},
                      {"time_s_cm3", choice.time * kCubicCentimetre},
                      {"force_high_N", choice.force},
                      {"reserve_factor", round_down(choice.worst.reserve(), 6)},
                      {"governed_by", governing_text(choice.worst)}});
}

Plot trade_off_plot(const SearchResult& result, const SettingChoice& chosen, Basis basis) {
  const auto place = [](const SettingChoice& own) {
    return std::array{own.time * kCubicCentimetre, own.worst.reserve()};
  };
  Plot plot{"Time against strength",
            "on " + describe(basis),
            "printing time [s/cm³]",
            "reserve factor",
            {{"best settings"}, {"chosen", Series::Style::points, {place(chosen)}}}};
  for (const SettingChoice& own : result.trade_off) plot.series[0].points.push_back(place(own));
  return plot;
}

Report run(const Arguments& arguments, Session& session) {
  const CardSource source = card_source_of(arguments, "model", session);
  SearchProblem problem{source, basis_of(arguments), &criterion_kind(arguments, Card())};
  problem.common = {.layer_height = arguments.quantity("layer_height"),
                    .speed = arguments.quantity("speed"),
                    .temperature = arguments.quantity("temperature")};
  set_factors(arguments, source.model, problem.common);
  problem.nozzles = nozzles_of(arguments, source.model);
  problem.build = build_direction_of(arguments);
  problem.pattern = arguments.angles("raster");
  if (problem.pattern != std::vector{0.0})
    arguments.require("build_direction", "raster angles turn about it");
  problem.most_force = arguments.quantity("max_force");
  problem.least_reserve = arguments.quantity("min_reserve");
  if (arguments.has("max_force") && !source.model.predicts(Response::force))
    arguments["max_force"].refuse("needs coupons with a measured force", "Remove it");
  std::vector<Finding> findings;
  const std::vector<Stress> stresses = all_stresses(stress_files(arguments, session), arguments,
                                                    source.model.physics.polymer().modulus, findings);
  problem.stresses = stresses;

  const SearchResult result = search_settings(problem);
  const SettingChoice& chosen = result.quickest ? *result.quickest : result.strongest;
  const bool has_gap = std::ranges::any_of(findings, &Finding::leaves_gap);
  const bool falls_short = arguments.has("min_reserve") && !result.quickest;
  Node records = Node::list();
  for (const SettingChoice& own : result.trade_off) records.push(record_of(problem, own));
  Report report{.json = Node::table({{"reserve_factor", chosen.worst.reserve()},
                                     {"best", record_of(problem, chosen)},
                                     {"trade_off", records},
                                     {"findings", findings_node(findings)}}),
                .exit_status = falls_short || (has_gap && arguments.has("min_reserve")) ? 1 : 0,
                .alarming = falls_short || has_gap || chosen.worst.index >= 1};
  report.verdict = fmt::format(
      "{}The {} is {}{}. Its reserve factor is {} on {}, by {}. The stresses are held fixed, so solve and "
      "check it again.{}",
      falls_short               ? "NO SETTING has the required reserve factor. "
      : chosen.worst.index >= 1 ? "FAILS. "
                                : "",
      result.quickest ? "quickest setting that is strong enough" : "strongest setting",
      describe(chosen.setting), problem.build ? ", raster " + raster_text(rasters_of(problem, chosen)) : "",
      reserve_text(chosen.worst), describe(problem.basis), governing_text(chosen.worst),
      has_gap ? " Some stresses are NOT CHECKED." : "");
  report.text =
      fmt::format("Searched the calibrated range\n{}\nFrom quick to strong:\n{}{}", paragraph(report.verdict),
                  records_text(records, 30), file_findings_text(findings));
  Card card = with_assumptions(source.card(chosen.setting, problem.basis));
  card.criterion = problem.criterion->name;
  // The report keeps the card that an earlier step was checked with.
  if (!session.card) {
    session.card = card;
    session.exhibits.setting = chosen.setting;
    session.exhibits.loads = {chosen.worst};
  }
  session.exhibits.trade_off = trade_off_plot(result, chosen, problem.basis);
  if (!arguments.has("output")) return report;
  retire_envelope(arguments.path("output"), session.files);
  session.files.write(arguments.path("output") / "card.toml", card_toml(card));
  session.files.write(arguments.path("output") / "trade_off.csv", records_csv(records));
  session.files.write(arguments.path("output") / "trade_off.svg", to_svg(*session.exhibits.trade_off));
  return report;
}

}  // namespace

Command optimize_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters{
      model_parameter(),
      stresses_parameter(),
      result_folder_parameter("folder for the trade-off, and the card of the chosen setting",
                              Parameter::Use::optional),
      Parameter::quantity("min_reserve", Dimension::ratio, {0, 1e6},
                          "find the quickest print that has this reserve factor"),
      Parameter::quantity("max_force", Dimension::force, {0.1, 1e4},
                          "for the upper end of the extrusion force's 90% interval"),
      build_direction_parameter(),
      {.name = "raster",
       .kind = list,
       .help = "the pattern of layers that is turned, such as 0/90",
       .default_value = "0"},
      {.name = "nozzles",
       .kind = list,
       .help = "one that you have; else each tenth of a millimetre that is calibrated",
       .option = "nozzle"},
      factors_parameter(),
      basis_parameter(),
      criterion_parameter()};
  for (const char* name : {"layer_height", "speed", "temperature"})
    parameters.push_back(Parameter::quantity(name, find_setting_key(name)->dimension,
                                             find_setting_key(name)->possible, "to hold it fixed"));
  return {"optimize",
          "Find the strongest print setting for given stresses, or the quickest that is strong enough",
          "It varies layer height, nozzle, speed and, for stresses in global axes, the raster angle. It "
          "stays within the\n"
          "calibrated range and the limits of the feed, and shows what time buys in strength.\n\n"
          "Example:\n  beadwise optimize model.json job.dat --build-direction z --min-reserve 2 -o results",
          parameters + reading_parameters(),
          "optimize",
          run};
}

}  // namespace beadwise
