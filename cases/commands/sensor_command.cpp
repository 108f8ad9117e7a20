#include <fmt/core.h>

#include "cases/commands/arguments/lab_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "core/numeric/statistics.hpp"
#include "io/tables/csv_text.hpp"
#include "io/tables/records.hpp"
#include "viz/plot.hpp"

namespace beadwise {
namespace {

Node stretch_node(const SensorLog& log, const Stretch& stretch) {
  return Node::table({{"start_s", log.time_at(stretch.begin)},
                      {"end_s", log.time_at(stretch.end - 1)},
                      {"force_N", stretch.force},
                      {"force_sd_N", stretch.force_deviation},
                      {"filament_speed_mm_s", stretch.feed / kMillimetre},
                      {"speed_ratio", stretch.speed_ratio},
                      {"temperature_C", stretch.temperature - kZeroCelsius}});
}

Plot force_plot(const ReducedLog& reduced) {
  constexpr std::size_t kMostPoints = 2000;
  const SensorLog& log = reduced.log;
  Plot plot{std::filesystem::path(log.source).filename().string(),
            "zeroed and filtered, without spikes",
            "time [s]",
            "force [N]",
            {{"force"}}};
  const std::size_t run = log.force.size() / kMostPoints + 1;
  for (std::size_t i = 0; i + run <= log.force.size(); i += run)
    plot.series[0].points.push_back({log.time_at(i + run / 2), mean(std::span(log.force).subspan(i, run))});
  Series means{"mean of a coupon", Series::Style::points};
  for (const Stretch& coupon : reduced.summary.coupons)
    means.points.push_back({log.time_at((coupon.begin + coupon.end) / 2), coupon.force});
  plot.series.push_back(means);
  return plot;
}

void write_filtered(const SensorLog& log, PendingFile& file) {
  constexpr std::size_t kRowsAtOnce = 50'000;
  file.append(log.feed.empty() ? "time_s,force_N\n" : "time_s,force_N,filament_speed_mm_s\n");
  for (std::size_t begin = 0; begin < log.force.size(); begin += kRowsAtOnce) {
    CsvText csv;
    for (std::size_t i = begin; i < std::min(begin + kRowsAtOnce, log.force.size()); ++i) {
      csv.number(log.time_at(i), 10).number(log.force[i], 9);
      if (!log.feed.empty()) csv.number(log.feed[i] / kMillimetre, 9);
      csv.end_row();
    }
    file.append(csv.str());
  }
}

Report describe_log(const ReducedLog& reduced) {
  const auto& [log, summary] = reduced;
  Node coupons = Node::list();
  for (const Stretch& coupon : summary.coupons) {
    Node node = stretch_node(log, coupon);
    node.set("median_force_N", coupon.steady_force);
    node.set("median_ratio", coupon.steady_ratio);
    coupons.push(node);
  }
  Node plateaus = Node::list();
  for (const Stretch& plateau : summary.plateaus) plateaus.push(stretch_node(log, plateau));
  Report report{
      fmt::format("{}: {} at {}, {}, {}; {} removed, zero at {}\n{}", one_line(log.source),
                  count_of(log.force.size(), "sample"), format_quantity(log.rate, Dimension::rate),
                  count_of(summary.coupons.size(), "coupon"), count_of(summary.plateaus.size(), "plateau"),
                  count_of(summary.spikes.size(), "spike"), format_quantity(summary.zero, Dimension::force),
                  records_text(coupons)),
      Node::table({{"file", log.source},
                   {"samples", log.force.size()},
                   {"rate_Hz", log.rate},
                   {"cutoff_Hz", summary.cutoff},
                   {"zero_N", summary.zero},
                   {"spikes", summary.spikes.size()},
                   {"coupons", coupons},
                   {"plateaus", plateaus},
                   {"findings", findings_node(log.findings)}})};
  for (const auto& [name, correlation] :
       {std::pair("diameter", summary.with_diameter), {"ovality", summary.with_ovality}}) {
    if (!is_known(correlation.value)) continue;
    report.json.set(fmt::format("correlation_with_{}", name),
                    Node::table({{"value", correlation.value}, {"chance", correlation.chance}}));
    report.text += fmt::format("  The force correlates with {} by {:.2f}; chance gives up to ±{:.2f}.\n",
                               name, correlation.value, correlation.chance);
  }
  report.text += findings_text(log.findings);
  return report;
}

Report run(const Arguments& arguments, Session& session) {
  if (arguments.flag("filtered")) arguments.require("output", "a folder for the filtered logs");
  Report report{"", Node::list()};
  Node tables = Node::table({{"coupons", Node::list()}, {"plateaus", Node::list()}});
  for (const std::filesystem::path& path : arguments.paths("logs")) {
    const ReducedLog reduced = read_log(path, table_options(arguments), arguments);
    const Report log_report = describe_log(reduced);
    report.text += log_report.text;
    report.json.push(log_report.json);
    if (!arguments.has("output")) continue;
    for (const char* kind : {"coupons", "plateaus"}) {
      for (Node record : log_report.json.at(kind).items()) {
        record.set("file", path.string());
        tables.find(kind)->push(record);
      }
    }
    const std::string stem = (arguments.path("output") / path.stem()).string();
    session.files.write(stem + ".svg", to_svg(force_plot(reduced)));
    if (arguments.flag("filtered")) write_filtered(reduced.log, session.files.open(stem + "_filtered.csv"));
  }
  for (const Node& table : tables.entries()) {
    if (arguments.has("output"))
      session.files.write(arguments.path("output") / (table.key() + ".csv"), records_csv(table));
  }
  return report;
}

}  // namespace

Command sensor_command() {
  return {
      "sensor",
      "Reduce the sensor logs of prints to coupons and steady plateaus",
      "A log needs a force column. It may have time, filament_speed or filament_length,\n"
      "commanded_speed, slip, temperature, diameter and ovality. Spikes are removed, the force is\n"
      "zeroed and filtered, and the log is cut into coupons at its pauses.\n\n"
      "Example:\n"
      "  beadwise sensor logs/ -o results",
      std::vector<Parameter>{
          {"logs", Parameter::Kind::inputs, "sensor logs, or a folder of them", Parameter::Use::operand},
          {"output", Parameter::Kind::output, "folder for coupons.csv, plateaus.csv and a plot of each log"},
          {"filtered", Parameter::Kind::flag, "also write each filtered log"}} +
          log_parameters() + table_parameters(),
      "sensor",
      run};
}

}  // namespace beadwise
