#include "cases/calibration_report.hpp"

#include <fmt/core.h>

#include "core/records.hpp"
#include "core/statistics.hpp"
#include "solver/feed_limit.hpp"
#include "viz/plot.hpp"

namespace beadwise {
namespace {

using Points = std::vector<ExtrusionPoint>;
constexpr std::size_t kMostSeriesDrawn = 5;

Node estimates_node(const ExtrusionFit& fit) {
  Node list = Node::list();
  for (std::size_t k = 0; k < fit.constants().size(); ++k) {
    const Constant& constant = fit.constants()[k];
    const Estimate& estimate = fit.summary().estimates[k];
    const auto at = [&](double errors) {
      const double score = constant.score_of(estimate.value) +
                           errors * estimate.standard_error / constant.step_at(estimate.value);
      return customary(std::clamp(constant.value_at(score), constant.bounds.low, constant.bounds.high),
                       constant.dimension);
    };
    list.push(Node::table({{"constant", constant.name},
                           {"value", at(0)},
                           {"low", at(normal_quantile(0.05))},
                           {"high", at(normal_quantile(0.95))},
                           {"unit", describe(constant.dimension).symbol},
                           {"determined", estimate.determined}}));
  }
  return list;
}

Plot correlation_plot(const ExtrusionFit& fit) {
  const auto& covariance = fit.summary().covariance;
  Plot plot{
      .title = "Correlations of the constants", .heat = covariance, .categories = names_in(fit.constants())};
  for (std::size_t i = 0; i < covariance.size(); ++i) {
    for (std::size_t j = 0; j < covariance.size(); ++j)
      plot.heat[i][j] /= std::sqrt(covariance[i][i] * covariance[j][j]);
  }
  return plot;
}

double temperature_of(const Points& series) { return series[series.size() / 2].temperature; }

/// Each series as points, and the fit as a line. `place` gives a point's coordinates, and `fitted` the line's
/// height.
template <class Place, class Fitted>
void add_series(const Points& all, const Place& place, const Fitted& fitted, Plot& plot) {
  const std::vector<Points> series = split_into_series(all);
  for (const Points& own : select(series, even_sample(series.size(), kMostSeriesDrawn))) {
    Series measured{fmt::format("{:.0f} °C, {}", temperature_of(own) - kZeroCelsius,
                                format_quantity(own[0].nozzle, Dimension::length)),
                    Series::Style::points};
    Series line;
    for (ExtrusionPoint point : select(own, even_sample(own.size(), 300))) {
      measured.points.push_back(place(point));
      point.temperature = temperature_of(own);
      line.points.push_back({place(point)[0], fitted(point)});
    }
    plot.series.insert(plot.series.end(), {measured, line});
  }
}

void write_plots(const ExtrusionFit& fit, const ExtrusionData& data, const std::filesystem::path& folder,
                 Session& session) {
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
    if (!plot->series.empty()) session.files.write(folder / name, to_svg(*plot));
  }
}

Node limits_node(const ExtrusionFit& fit, const ExtrusionData& data, double free_length) {
  Points all = data.sweeps;
  for (const Points& test : data.flow_tests) all.insert(all.end(), test.begin(), test.end());
  const double area = fit.process().printer().filament_area();
  Node list = Node::list();
  for (const Points& series : split_into_series(all)) {
    double fastest = 0;
    double delivered = 0;
    for (const ExtrusionPoint& point : series) {
      fastest = std::fmax(fastest, std::fmax(point.feed, point.commanded_flow / area));
      if (!(point.feed < 0.9 * point.commanded_feed)) delivered = std::fmax(delivered, point.feed);
    }
    const FeedLimit limit =
        greatest_feed(fit, series[0].nozzle, temperature_of(series), free_length, delivered);
    list.push(Node::table({{"nozzle_mm", series[0].nozzle / kMillimetre},
                           {"temperature_C", temperature_of(series) - kZeroCelsius},
                           {"feed_mm_s", limit.speed / kMillimetre},
                           {"low", limit.interval.low / kMillimetre},
                           {"high", limit.interval.high / kMillimetre},
                           {"flow_mm3_s", customary(limit.speed * area, Dimension::volume_rate)},
                           {"cause", kFeedLimitCauses.at(limit.cause)},
                           {"extrapolated", limit.speed >= fastest}}));
  }
  return list;
}

}  // namespace

Report report_calibration(const ExtrusionFit& fit, const ExtrusionData& data, double free_length,
                          const std::filesystem::path& folder, Session& session) {
  const Plot correlations = correlation_plot(fit);
  Report report{"", Node::table({{"constants", estimates_node(fit)},
                                 {"correlations", Node::list()},
                                 {"feed_limits", limits_node(fit, data, free_length)}})};
  for (const auto& row : correlations.heat) report.json.find("correlations")->push(Node::list(row));
  report.text = "\nConstants, with 90% intervals:\n" + records_text(report.json.at("constants"), 40);
  if (!report.json.at("feed_limits").items().empty())
    report.text += "\nThe greatest feed rate:\n" + records_text(report.json.at("feed_limits"));
  for (const std::string name : {"constants", "feed_limits"})
    session.files.write(folder / (name + ".csv"), records_csv(report.json.at(name)));
  session.files.write(folder / "correlations.csv", to_csv(correlations));
  session.files.write(folder / "correlations.svg", to_svg(correlations));
  write_plots(fit, data, folder, session);
  return report;
}

}  // namespace beadwise
