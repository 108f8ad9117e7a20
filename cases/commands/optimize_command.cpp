#include <fmt/core.h>

#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/arguments/stress_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/envelope_files.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/workflows/optimize.hpp"
#include "io/tables/records.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

constexpr double kCubicCentimetre = 1e-6;

/// The layer angles of a choice. Empty for stresses in material axes, where no raster is searched.
std::string raster_text(const OptimizeOptions& options, const SettingChoice& choice) {
  return options.build_direction ? beadwise::raster_text(raster_of(choice, options.raster)) : "";
}

Node record_of(const OptimizeOptions& options, const SettingChoice& choice) {
  const auto shown = [](double length) { return std::round(length * 1e7) / 1e4; };
  return Node::table({{"layer_height_mm", shown(choice.setting.layer_height)},
                      {"nozzle_mm", shown(choice.setting.nozzle)},
                      {"speed_mm_s", shown(choice.setting.speed)},
                      {"raster", raster_text(options, choice)},
                      {"time_s_cm3", choice.time * kCubicCentimetre},
                      {"force_high_N", choice.force},
                      {"reserve_factor", round_down(choice.worst.reserve(), 6)},
                      {"governed_by", governing_text(choice.worst)}});
}

TradeOff trade_off_of(const OptimizedSetting& result, const OptimizeOptions& options) {
  const auto place = [](const SettingChoice& choice) {
    return std::array{choice.time * kCubicCentimetre, choice.worst.reserve()};
  };
  TradeOff trade_off{{"Time against strength",
                      "on " + describe_basis(result.card),
                      "printing time [s/cm³]",
                      "reserve factor",
                      {{"best settings"}, {"chosen", Series::Style::points, {place(result.chosen)}}}},
                     Node::list()};
  for (const SettingChoice& choice : result.trade_off) {
    trade_off.plot.series[0].points.push_back(place(choice));
    trade_off.records.push(record_of(options, choice));
  }
  return trade_off;
}

Report search_report(const OptimizedSetting& result, const OptimizeOptions& options, const Node& records,
                     bool has_settings) {
  const SettingChoice& chosen = result.chosen;
  const bool is_too_weak = is_known(options.min_reserve) && !result.is_quickest;
  Report report{.json = Node::table({{"reserve_factor", chosen.worst.reserve()},
                                     {"best", record_of(options, chosen)},
                                     {"trade_off", records},
                                     {"findings", findings_node(options.findings)}}),
                .exit_status = result.falls_short ? 1 : 0,
                .alarming = result.falls_short || result.has_gap || chosen.worst.index >= 1,
                .reserve_factor = chosen.worst.reserve()};
  report.verdict = fmt::format(
      "{}The {} is {}{}. Its reserve factor is {} on {}, by {}. The stresses are held fixed, so solve and "
      "check it again.{}",
      is_too_weak               ? "NO SETTING has the required reserve factor. "
      : chosen.worst.index >= 1 ? "FAILS. "
                                : "",
      result.is_quickest && has_settings ? "quickest setting that is strong enough" : "strongest setting",
      has_settings ? describe(chosen.setting) : "any, as only a model tells settings apart",
      options.build_direction ? ", raster " + raster_text(options, chosen) : "", reserve_text(chosen.worst),
      describe_basis(result.card), governing_text(chosen.worst),
      result.has_gap ? " Some stresses are NOT CHECKED." : "");
  report.text = has_settings
                    ? fmt::format("Searched the calibrated range\n{}\nFrom quick to strong:\n{}",
                                  paragraph(report.verdict), records_text(records, 30))
                    : "Searched the raster of " + card_heading(result.card) + paragraph(report.verdict);
  report.text += file_findings_text(options.findings);
  return report;
}

Report run(const Arguments& arguments, Session& session) {
  const CardSource source = card_source_of(arguments, "model", session);
  OptimizeOptions options{.strengths = strength_options(arguments, source),
                          .fixed = {.layer_height = arguments.quantity("layer_height"),
                                    .speed = arguments.quantity("speed"),
                                    .temperature = arguments.quantity("temperature")},
                          .build_direction = build_direction_of(arguments),
                          .raster = arguments.angles("raster"),
                          .max_force = arguments.quantity("max_force"),
                          .min_reserve = arguments.quantity("min_reserve"),
                          .progress = session.progress_if_slow()};
  set_factors(arguments, source.model, options.fixed);
  for (const Node& item : arguments.items("nozzles"))
    options.nozzles.push_back(item.quantity(Dimension::length, kPossibleNozzle));
  const ResultOptions reading =
      result_options(arguments, wanted_frame(arguments), typical_modulus(source), session);
  const std::vector<Stress> stresses =
      read_stresses(stress_files(arguments, session), reading, table_options(arguments), options.findings);
  arguments.restate(options.findings);
  const OptimizedSetting result = optimize_setting(source, stresses, options);

  // The HTML report keeps the card that an earlier step was checked with.
  if (!session.card) {
    session.card = result.card;
    if (source.model != nullptr) session.exhibits.setting = result.chosen.setting;
    session.exhibits.loads = {result.chosen.worst};
  }
  const TradeOff trade_off = trade_off_of(result, options);
  const bool has_settings = source.model != nullptr;
  if (has_settings) session.exhibits.trade_off = trade_off;
  if (arguments.has("output")) {
    const std::filesystem::path folder = arguments.path("output");
    retire_envelope(folder, session.files);
    session.files.write(folder / "card.toml", card_toml(result.card));
    session.files.write(folder / "trade_off.csv", records_csv(trade_off.records));
    if (has_settings) session.files.write(folder / "trade_off.svg", to_svg(trade_off.plot));
  }
  return search_report(result, options, trade_off.records, has_settings);
}

}  // namespace

Command optimize_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters{
      any_material_parameter("model", {Product::model, Product::card}),
      stresses_parameter(),
      result_folder_parameter("folder for the trade-off, and the card of the chosen setting",
                              Parameter::Use::optional),
      Parameter::quantity("min_reserve", Dimension::ratio, {0, 1e6},
                          "the required reserve factor; the quickest setting that has it is chosen"),
      Parameter::quantity("max_force", Dimension::force, {0.1, 1e4},
                          "the limit on the upper end of the extrusion force's 90% interval"),
      build_direction_parameter(),
      {.name = "raster",
       .kind = list,
       .help = "the layer angles, such as 0/90, which the search turns as a whole",
       .default_value = "0"},
      {.name = "nozzles",
       .kind = list,
       .help = "a nozzle diameter that you have; by default, each 0.1 mm of the calibrated range",
       .option = "nozzle"},
      factors_parameter(),
      measured_at_parameter(),
      criterion_parameter()};
  for (const auto& [name, help] :
       {std::pair("layer_height", "a fixed layer height, which is then not searched"),
        {"speed", "a fixed print speed, which is then not searched"},
        {"temperature", "a fixed nozzle temperature"}})
    parameters.push_back(
        Parameter::quantity(name, find_setting_key(name)->dimension, find_setting_key(name)->possible, help));
  return {"optimize",
          "Find the strongest print setting for given stresses, or the quickest that is strong enough",
          "It varies layer height, nozzle, speed and, for stresses in global axes, the raster angle.\n"
          "It stays within the calibrated range and the limits of the filament feed, and shows the\n"
          "trade-off between printing time and strength.\n\n"
          "Example:\n"
          "  beadwise optimize model.json job.dat --build-direction z --min-reserve 2 -o results",
          parameters + card_source_parameters() + reading_parameters(),
          "optimize",
          run};
}

}  // namespace beadwise
