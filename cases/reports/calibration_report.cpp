#include "cases/reports/calibration_report.hpp"

#include <fmt/core.h>

#include "cases/reports/summaries.hpp"
#include "core/numeric/sampling.hpp"
#include "io/tables/records.hpp"
#include "viz/plot.hpp"

namespace beadwise {
namespace {

using Points = std::vector<ExtrusionPoint>;
constexpr std::size_t kMostSeriesDrawn = 5;

Node constant_records(std::span<const CalibratedConstant> constants) {
  Node records = Node::list();
  for (const auto& [constant, value, low, high, determined] : constants) {
    const Dimension dimension = constant.dimension;
    records.push(Node::table({{"constant", constant.name},
                              {"value", customary(value, dimension)},
                              {"low", customary(low, dimension)},
                              {"high", customary(high, dimension)},
                              {"unit", describe(dimension).symbol},
                              {"determined", determined}}));
  }
  return records;
}

/// Draws each series as points, and its fit as a line. `place` gives a point's coordinates, and `fitted` the
/// line's height.
template <class Place, class Fitted>
void add_series(const Points& all, const Place& place, const Fitted& fitted, Plot& plot) {
  const std::vector<Points> series = split_into_series(all);
  for (const Points& points : select(series, even_sample(series.size(), kMostSeriesDrawn))) {
    Series measured{fmt::format("{:.0f} °C, {}", temperature_of(points) - kZeroCelsius,
                                format_quantity(points[0].nozzle, Dimension::length)),
                    Series::Style::points};
    Series line;
    for (ExtrusionPoint point : select(points, even_sample(points.size(), 300))) {
      measured.points.push_back(place(point));
      point.temperature = temperature_of(points);
      line.points.push_back({place(point)[0], fitted(point)});
    }
    plot.series.insert(plot.series.end(), {measured, line});
  }
}

void write_plots(const ExtrusionFit& fit, const ExtrusionData& data, const std::filesystem::path& folder,
                 OutputFiles& files) {
  using Place = std::array<double, 2>;
  const ProcessModel physics = fit.process();
  Plot force{"Extrusion force", "lines are the fit", "filament speed [mm/s]", "force [N]"};
  add_series(
      data.sweeps,
      [](const ExtrusionPoint& p) {
        return Place{p.feed / kMillimetre, p.force};
      },
      [&](const ExtrusionPoint& p) {
        return physics.predict(Response::force, extruding(physics, p.nozzle, p.temperature, p.feed));
      },
      force);
  Plot flow{"Delivered flow", "lines are the fit", "commanded flow [mm³/s]", "share delivered"};
  for (std::size_t test = 0; test < data.flow_tests.size(); ++test) {
    add_series(
        data.flow_tests[test],
        [&](const ExtrusionPoint& p) {
          return Place{customary(p.commanded_flow, Dimension::volume_rate), p.mass / fit.full_mass(test)};
        },
        [&](const ExtrusionPoint& p) {
          return extruding(physics, p.nozzle, p.temperature,
                           p.commanded_flow / physics.printer().filament_area())
              .expected_ratio;
        },
        flow);
  }
  for (const auto& [name, plot] : {std::pair("force.svg", &force), {"flow.svg", &flow}}) {
    if (!plot->series.empty()) files.write(folder / name, to_svg(*plot));
  }
}

Node feed_limit_records(const PolymerCalibration& calibration) {
  const double area = calibration.fit.process().printer().filament_area();
  Node records = Node::list();
  for (const auto& [nozzle, temperature, limit, extrapolated] : calibration.feed_limits) {
    records.push(Node::table({{"nozzle_mm", nozzle / kMillimetre},
                              {"temperature_C", temperature - kZeroCelsius},
                              {"feed_mm_s", limit.speed / kMillimetre},
                              {"low", limit.interval.low / kMillimetre},
                              {"high", limit.interval.high / kMillimetre},
                              {"flow_mm3_s", customary(limit.speed * area, Dimension::volume_rate)},
                              {"cause", kFeedLimitCauses.at(limit.cause)},
                              {"extrapolated", extrapolated}}));
  }
  return records;
}

void add_held_out(const HeldOutErrors& errors, Report& report) {
  Node& records = report.json.set("held_out", Node::list());
  for (const auto& [name, error] : errors.by_model)
    records.push(Node::table({{"model", name}, {"rmse_N", error}}));
  if (errors.points > 0)
    report.text +=
        fmt::format("\nError on the fastest third of each sweep ({}), when fitted to the rest:\n{}",
                    count_of(errors.points, "point"), records_text(records));
}

}  // namespace

Report report_calibration(const PolymerCalibration& calibration, const std::vector<Finding>& findings,
                          const std::filesystem::path& folder, OutputFiles& files) {
  const ExtrusionFit& fit = calibration.fit;
  const Plot correlations{.title = "Correlations of the constants",
                          .heat = fit.summary().correlations(),
                          .categories = names_in(fit.constants())};
  Report report{fmt::format("Calibrated {} on {}\n{}", one_line(calibration.polymer.name),
                            describe(calibration.data), file_findings_text(findings)),
                Node::table({{"constants", constant_records(calibration.constants)},
                             {"correlations", Node::list()},
                             {"feed_limits", feed_limit_records(calibration)}})};
  for (const auto& row : correlations.heat.rowwise()) report.json.find("correlations")->push(Node::list(row));
  report.text += "\nConstants, with 90% intervals:\n" + records_text(report.json.at("constants"), 40);
  if (!report.json.at("feed_limits").items().empty())
    report.text += "\nThe greatest feed rate:\n" + records_text(report.json.at("feed_limits"));
  for (const std::string name : {"constants", "feed_limits"})
    files.write(folder / (name + ".csv"), records_csv(report.json.at(name)));
  files.write(folder / "correlations.csv", to_csv(correlations));
  files.write(folder / "correlations.svg", to_svg(correlations));
  write_plots(fit, calibration.data, folder, files);
  add_held_out(calibration.held_out, report);
  report.json.set("findings", findings_node(findings));
  return report;
}

}  // namespace beadwise
