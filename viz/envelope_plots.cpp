#include "viz/envelope_plots.hpp"

#include <fmt/core.h>

#include "materials/assumptions.hpp"
#include "viz/svg.hpp"

namespace beadwise {
namespace {

std::string axis_title(std::size_t component) {
  return fmt::format("{} [MPa]", kComponentSymbols.at(component));
}

std::string subtitle(const Card& card) {
  const std::vector<std::string> assumed = assumed_strengths(card);
  return "1 along the bead, 2 across it, 3 build direction" +
         (assumed.empty() ? "" : ". Assumed: " + join(assumed, " "));
}

Series& add_series(Plot& plot, const Criterion& criterion) {
  const auto style = plot.series.empty() ? Series::Style::line : Series::Style::dashed;
  return plot.series.emplace_back(Series{basis_label(criterion.card()), style});
}

}  // namespace

Plot section_plot(std::span<const Criterion* const> criteria, std::size_t first, std::size_t second,
                  std::span<const Stress> measured) {
  const Card& card = criteria.front()->card();
  Plot plot{card.name + ": failure envelope", subtitle(card), axis_title(first), axis_title(second)};
  plot.equal_scales = true;
  for (const Criterion* criterion : criteria) {
    Series& series = add_series(plot, *criterion);
    for (const auto& [x, y] : envelope_section(*criterion, first, second))
      series.points.push_back({x / kMegapascal, y / kMegapascal});
  }
  Series points{"measured", Series::Style::points};
  for (const Stress& stress : measured) {
    Stress other_components = stress;
    other_components.at(first) = other_components.at(second) = 0;
    if (other_components == Stress{})
      points.points.push_back({stress.at(first) / kMegapascal, stress.at(second) / kMegapascal});
  }
  if (!points.points.empty()) plot.series.push_back(points);
  return plot;
}

Plot raster_angle_plot(std::span<const Criterion* const> criteria) {
  const Card& card = criteria.front()->card();
  Plot plot{card.name + ": tensile strength against raster angle", subtitle(card), "angle [°]",
            "strength [MPa]"};
  plot.y_from_zero = true;
  for (const Criterion* criterion : criteria) {
    Series& series = add_series(plot, *criterion);
    for (int degrees = 0; degrees <= 90; ++degrees) {
      series.points.push_back({static_cast<double>(degrees),
                               1 / criterion->index(off_axis_pull(degrees * kDegree)) / kMegapascal});
    }
  }
  return plot;
}

Scene envelope_scene(const Criterion& criterion, const Triple& components) {
  const Card& card = criterion.card();
  Scene scene{fmt::format("{}: {} failure envelope", card.name, basis_label(card)), subtitle(card)};
  // One colour for each failure mode. A mode gets its label, and so appears in the legend, once a facet has
  // it.
  for (std::size_t mode = 0; mode < 4; ++mode)
    scene.legend.push_back({"", std::string(kPalette.at(mode == 0 ? 5 : mode))});
  constexpr int kDivisions = 24;  // Chosen: more are smoother, and make the file larger.
  const Surface surface = envelope_surface(criterion, components, kDivisions);
  for (const auto& triangle : surface.triangles) {
    Scene::Facet& facet = scene.facets.emplace_back();
    Stress centre{};
    for (const std::size_t corner : triangle) {
      facet.corners.push_back(surface.points[corner]);
      for (std::size_t k = 0; k < 3; ++k) centre.at(components.at(k)) += surface.points[corner].at(k);
    }
    facet.colour = static_cast<std::size_t>(criterion.judge(centre, 1).mode);
    scene.legend.at(facet.colour).label = kModeNames.at(facet.colour);
  }
  scene.unit = kMegapascal;
  double radius = 0;
  for (const auto& point : surface.points)
    radius = std::max(radius, std::hypot(point[0], point[1], point[2]));
  // Each pointer runs outward along an axis from the strength, far enough for its label to clear the surface.
  for (std::size_t k = 0; k < 3; ++k) {
    Scene::Pointer pointer{};
    pointer.start.at(k) = card[kPositiveStrength.at(components.at(k))];
    pointer.end.at(k) = std::max(pointer.start.at(k) + 0.3 * radius, (k == 0 ? 1.5 : 0.9) * radius);
    pointer.label = fmt::format("{} = {}", kComponentSymbols.at(components.at(k)),
                                format_quantity(pointer.start.at(k), Dimension::stress, 3));
    scene.pointers.push_back(pointer);
    scene.axis_titles.push_back(axis_title(components.at(k)));
  }
  return scene;
}

}  // namespace beadwise
