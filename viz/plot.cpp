#include "viz/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/units.hpp"
#include "io/tables/csv_text.hpp"
#include "viz/svg.hpp"

namespace beadwise {
namespace {

// All sizes and positions in this file are in pixels.
constexpr double kWidth = 680;
constexpr double kHeight = 540;
/// The mean width of a character, for estimating the width of a label.
constexpr double kLetterWidth = 7.5;

/// Maps data to pixels along one direction.
struct Axis {
  Range data;
  double from, to;

  [[nodiscard]] double operator()(double value) const {
    return from + (value - data.low) / span() * (to - from);
  }
  [[nodiscard]] double span() const { return data.high - data.low; }
  [[nodiscard]] double per_pixel() const { return span() / std::abs(to - from); }

  void widen_to(double wanted_per_pixel) {
    const double extra = (wanted_per_pixel / per_pixel() - 1) * span() / 2;
    data = {data.low - extra, data.high + extra};
  }

  /// Ticks at a spacing of 2, 5 or 10 times a power of ten, at least `kLeastTickSpacing` pixels apart.
  [[nodiscard]] std::vector<double> ticks() const {
    constexpr double kLeastTickSpacing = 50;
    const double least = kLeastTickSpacing * per_pixel();
    double step = std::pow(10, std::floor(std::log10(least)));
    step *= least <= 2 * step ? 2 : least <= 5 * step ? 5 : 10;
    std::vector<double> result;
    for (auto i = std::llround(std::ceil(data.low / step)); static_cast<double>(i) * step <= data.high; ++i) {
      result.push_back(static_cast<double>(i) * step);
    }
    return result;
  }
};

/// The range of the finite x (`coordinate` 0) or y (1) values, with a margin. It is never empty.
Range extent(const Plot& plot, std::size_t coordinate, bool from_zero) {
  Range range = from_zero ? Range{0, 0} : Range{HUGE_VAL, -HUGE_VAL};
  for (const Series& series : plot.series) {
    for (const auto& point : series.points) {
      const double value = point.at(coordinate);
      if (std::isfinite(value)) range = {std::min(range.low, value), std::max(range.high, value)};
    }
  }
  if (range.low > range.high) return {0, 1};
  const double margin = std::max({0.04 * (range.high - range.low), 1e-6 * std::abs(range.high), 1e-12});
  return {from_zero && range.low == 0 ? 0 : range.low - margin, range.high + margin};
}

/// Returns the y coordinate below the legend, where the plot area can start.
double draw_legend(const Plot& plot, Svg& svg) {
  Svg::Point at{16, 66};
  std::size_t colour = 0;
  for (const Series& series : plot.series) {
    if (series.label.empty()) continue;
    const double width = 40 + kLetterWidth * static_cast<double>(series.label.size());
    if (at[0] > 16 && at[0] + width > kWidth) at = {16, at[1] + 18};
    svg.rectangle({at[0], at[1] - 7}, {16, 5}, kPalette.at(colour++ % kPalette.size()));
    svg.text({at[0] + 21, at[1]}, series.label);
    at[0] += width;
  }
  return at[1] + 14;
}

void draw_axes(const Plot& plot, const Axis& x, const Axis& y, Svg& svg) {
  const auto grid = [](double tick) { return tick == 0 ? R"(stroke="#888")" : R"(stroke="#e4e4e4")"; };
  for (const double tick : x.ticks()) {
    svg.line({x(tick), y.from}, {x(tick), y.to}, grid(tick));
    svg.text({x(tick), y.from + 17}, format_number(tick, 6), R"(text-anchor="middle")");
  }
  for (const double tick : plot.categories.empty() ? y.ticks() : std::vector<double>()) {
    svg.line({x.from, y(tick)}, {x.to, y(tick)}, grid(tick));
    svg.text({x.from - 6, y(tick) + 4}, format_number(tick, 6), R"(text-anchor="end")");
  }
  for (std::size_t i = 0; i < plot.categories.size(); ++i) {
    svg.text({x.from - 6, y(static_cast<double>(i)) + 4}, plot.categories[i], R"(text-anchor="end")");
  }
  svg.text({(x.from + x.to) / 2, kHeight - 12}, plot.x_title, R"(text-anchor="middle")");
  svg.text({-(y.from + y.to) / 2, 20}, plot.y_title, R"svg(text-anchor="middle" transform="rotate(-90)")svg");
}

/// `slot` is the range that this series' bars take, relative to the centre of their category.
void draw_series(const Series& series, std::string_view colour, const Axis& x, const Axis& y, Range slot,
                 Svg& svg) {
  // Longer series of points are thinned to this chosen size, to keep the file small.
  constexpr std::size_t kMostMarks = 5000;
  const std::size_t stride =
      series.style == Series::Style::points ? series.points.size() / kMostMarks + 1 : 1;
  std::string path;
  for (std::size_t i = 0; i < series.points.size(); i += stride) {
    const auto [u, v] = series.points[i];
    if (!std::isfinite(u) || !std::isfinite(v)) continue;
    if (series.style == Series::Style::bars) {
      svg.rectangle({std::min(x(0), x(u)), y(v + slot.low)},
                    {std::abs(x(u) - x(0)), y(v + slot.high) - y(v + slot.low)}, colour);
    } else if (series.style == Series::Style::points) {
      svg.element(fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}" fill-opacity="0.6"/>)", x(u),
                              y(v), colour));
    } else {
      path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x(u), y(v));
    }
  }
  if (path.empty()) return;
  svg.element(
      fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round"{}/>)",
                  path, colour, series.style == Series::Style::dashed ? R"( stroke-dasharray="6 4")" : ""));
}

std::string heat_map(const Plot& plot, double left, Svg& svg) {
  const auto count = static_cast<double>(plot.categories.size());
  const Svg::Point cell{(kWidth - 20 - left) / count, (kHeight - 150) / count};
  for (Eigen::Index i = 0; i < plot.heat.rows(); ++i) {
    const double top = 60 + cell[1] * static_cast<double>(i);
    svg.text({left - 6, top + cell[1] / 2 + 4}, plot.categories[i], R"(text-anchor="end")");
    svg.text({0, 0}, plot.categories[i],
             fmt::format(R"svg(text-anchor="end" transform="translate({:.1f} {:.1f}) rotate(-35)")svg",
                         left + cell[0] * (static_cast<double>(i) + 0.6), kHeight - 76));
    for (Eigen::Index j = 0; j < plot.heat.cols(); ++j) {
      const double value = plot.heat(i, j);
      if (!is_known(value)) continue;
      // A cell fades from white at 0 to the palette's sky blue at 1, or its orange at -1.
      const auto fade = [&](double full) {
        return static_cast<int>(std::lerp(255.0, full, std::abs(value)));
      };
      const Svg::Point corner{left + cell[0] * static_cast<double>(j), top};
      svg.rectangle(corner, {cell[0] - 2, cell[1] - 2},
                    fmt::format("#{:02x}{:02x}{:02x}", fade(value > 0 ? 86 : 230),
                                fade(value > 0 ? 180 : 159), fade(value > 0 ? 233 : 0)));
      svg.text({corner[0] + cell[0] / 2, top + cell[1] / 2 + 4}, fmt::format("{:.2f}", value),
               R"(text-anchor="middle")");
    }
  }
  return svg.finish();
}

}  // namespace

std::string to_svg(const Plot& plot) {
  Svg svg(kWidth, kHeight, plot.title, plot.subtitle);
  double left = 74;
  for (const std::string& label : plot.categories) {
    left = std::clamp(20 + kLetterWidth * static_cast<double>(label.size()), left, kWidth / 2);
  }
  if (plot.heat.size() > 0) return heat_map(plot, left, svg);
  Axis x{extent(plot, 0, !plot.categories.empty()), left, kWidth - 20};
  Axis y{extent(plot, 1, plot.y_from_zero), kHeight - 52, draw_legend(plot, svg)};
  if (!plot.categories.empty()) y.data = {static_cast<double>(plot.categories.size()) - 0.5, -0.5};
  if (plot.equal_scales) {
    const double per_pixel = std::max(x.per_pixel(), y.per_pixel());
    x.widen_to(per_pixel);
    y.widen_to(per_pixel);
  }
  draw_axes(plot, x, y, svg);
  // The bars of one category share 0.8 of its height.
  const double bar = 0.8 / static_cast<double>(plot.series.size());
  double slot = -0.4;
  std::size_t colour = 0;
  for (const Series& series : plot.series) {
    draw_series(series, series.label.empty() ? "#999" : kPalette.at(colour++ % kPalette.size()), x, y,
                {slot, slot + bar}, svg);
    slot += bar;
  }
  return svg.finish();
}

std::string to_csv(const Plot& plot) {
  CsvText csv;
  if (plot.heat.size() > 0) {
    csv.text("").row(plot.categories);
    for (Eigen::Index i = 0; i < plot.heat.rows(); ++i) {
      csv.text(plot.categories[i]);
      for (const double value : plot.heat.row(i)) csv.number(value, 9);
      csv.end_row();
    }
    return csv.str();
  }
  csv.text("series").text(plot.x_title).text(plot.y_title).end_row();
  for (const Series& series : plot.series) {
    for (const auto& [x, y] : series.points) csv.text(series.label).number(x, 9).number(y, 9).end_row();
  }
  return csv.str();
}

}  // namespace beadwise
