#include "cases/reports/path_report.hpp"

#include <fmt/core.h>

#include "cases/reports/summaries.hpp"
#include "io/tables/records.hpp"
#include "solver/calibration/feed_limit.hpp"

namespace beadwise {
namespace {

Node excess_records(const Toolpath& path, std::span<const Excess> excesses) {
  Node records = Node::list();
  for (const Excess& excess : excesses) {
    const Extrusion& bead = path.beads[excess.first_bead];
    records.push(Node::table(
        {{"beads", excess.limit ? fmt::format("over the limit of {}", kFeedLimitCauses.at(*excess.limit))
                                : "outside the calibrated range"},
         {"percent", 100 * excess.share},
         {"first_line", std::size_t{bead.line}},
         {"x_mm", bead.x0 / kMillimetre},
         {"y_mm", bead.y0 / kMillimetre},
         {"z_mm", bead.top / kMillimetre}}));
  }
  return records;
}

}  // namespace

Report gcode_report(const GcodeSummary& summary, const PathSummary& beads) {
  Report report{
      fmt::format("{:.2f} mm of filament in {}, and about {:.0f} min of printing\n",
                  summary.filament / kMillimetre, count_of(summary.layers, "layer"), summary.time / 60),
      Node::table({{"filament_mm", summary.filament / kMillimetre},
                   {"part_filament_mm", beads.filament / kMillimetre},
                   {"layers", summary.layers},
                   {"time_s", summary.time},
                   {"retractions", summary.retractions},
                   {"tools", Node::list(summary.tools)},
                   {"slicer", summary.slicer},
                   {"materials", Node::list(summary.materials)}})};
  std::vector<std::vector<std::string>> rows;
  if (!summary.slicer.empty()) rows.push_back({"slicer", summary.slicer});
  if (!summary.materials.empty()) rows.push_back({"material", one_line(join(summary.materials))});
  const auto add = [&](const char* name, const char* key, Dimension dimension, Range range) {
    const auto shown = [&](double value) { return std::round(customary(value, dimension) * 1000) / 1000; };
    report.json.set(
        key, range.low <= range.high ? Node::list(std::array{shown(range.low), shown(range.high)}) : Node());
    if (range.low <= range.high) rows.push_back({name, format_range(range, dimension)});
  };
  add("layer height", "layer_height_mm", Dimension::length, beads.layer_height);
  add("speed", "speed_mm_s", Dimension::speed, beads.speed);
  add("temperature", "temperature_C", Dimension::temperature,
      beads.temperature.low <= beads.temperature.high ? beads.temperature
                                                      : Range{summary.temperature, summary.temperature});
  for (const auto& [name, key, value] :
       {std::tuple("nozzle", "nozzle_mm", summary.nozzle),
        {"mean bead width", "bead_width_mm", beads.mean_bead_width(summary.filament_area())}}) {
    report.json.set(key, value / kMillimetre);
    if (is_known(value)) rows.push_back({name, format_quantity(value, Dimension::length, 3)});
  }
  report.text += align_columns(rows) + file_findings_text(summary.findings);
  report.json.set("findings", findings_node(summary.findings));
  return report;
}

void add_forces(const Toolpath& path, const PathForces& forces, Report& report) {
  const BeadForce& usual = forces.by_class[path.main_class()];
  report.json.set("usual_force_N", usual.force);
  report.json.set("highest_force_N", forces.highest);
  const Node& excesses = report.json.set("exceeded", excess_records(path, forces.excesses));
  report.text += fmt::format(
      "\nThe force is {} for the commonest beads, and up to {}.\n{}{}",
      format_quantity(usual.force, Dimension::force, 3), format_quantity(forces.highest, Dimension::force, 3),
      forces.excesses.empty() ? paragraph("No bead exceeds a limit or leaves the calibrated range.")
                              : records_text(excesses),
      usual.outside.empty() ? ""
                            : paragraph("The commonest beads are outside the calibrated range in " +
                                        join(usual.outside, "; ") + "."));
}

Node layer_records(std::span<const LayerStrength> layers) {
  Node records = Node::list();
  for (const LayerStrength& layer : layers) {
    records.push(Node::table({{"layer", layer.layer + 1},
                              {"z_mm", std::round(layer.top / 1e-6) / 1000},
                              {"delivered", layer.delivered},
                              {"Xt_MPa", layer.xt / kMegapascal},
                              {"Yt_MPa", layer.yt / kMegapascal},
                              {"Zt_MPa", layer.zt / kMegapascal},
                              {"extrapolated", layer.extrapolated}}));
  }
  return records;
}

void add_weakest_layer(const PrintedLayers& printed, Report& report) {
  const Node records = layer_records({&printed.layers[printed.weakest], 1});
  report.json.set("weakest_layer", records.items()[0]);
  report.text += "\nThe weakest layer, as solid:\n" + records_text(records);
  if (printed.weakest_card) return;
  report.verdict = "FAILS: the model gives the weakest layer no strength, so the print has no envelope.";
  report.alarming = true;
  report.text += paragraph(report.verdict);
  report.exit_status = 1;
}

}  // namespace beadwise
