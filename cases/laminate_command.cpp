#include <fmt/core.h>

#include "cases/commands.hpp"
#include "cases/session.hpp"
#include "cases/stress_inputs.hpp"
#include "cases/summaries.hpp"
#include "envelope/field_check.hpp"
#include "envelope/solvers/formats.hpp"
#include "envelope/surface.hpp"
#include "viz/plot.hpp"

namespace beadwise {
namespace {

std::string stiffness_text(const Laminate& laminate, Node& json) {
  const Matrix6& s = laminate.compliance;
  std::vector<std::vector<std::string>> rows(2);
  const auto add = [&](const std::string& name, double value, std::string_view unit) {
    rows[0].push_back(name);
    rows[1].push_back(format_number(value));
    json.set(unit.empty() ? name : name + "_" + std::string(unit), value);
  };
  constexpr std::array kModuli{"Ex", "Ey", "Ez", "Gxy", "Gyz", "Gxz"};
  for (std::size_t k = 0; k < 6; ++k) add(kModuli.at(k), 1 / s.at(k).at(k) / kMegapascal, "MPa");
  add("nuxy", -s[1][0] / s[0][0], "");
  add("nuxz", -s[2][0] / s[0][0], "");
  add("nuyz", -s[2][1] / s[1][1], "");
  const bool coupled = std::abs(s[0][3]) + std::abs(s[1][3]) > 1e-6 * s[0][0];
  return align_columns(rows) +
         paragraph(coupled ? "Moduli in MPa. The layers are not balanced: a pull also shears the laminate."
                           : "Moduli in MPa.");
}

std::string strength_text(const Criterion& criterion, const Laminate& laminate,
                          std::span<const double> angles, Node& json) {
  const std::array<std::pair<const char*, Stress>, 8> loads{{{"tension_x", {1}},
                                                             {"compression_x", {-1}},
                                                             {"tension_y", {0, 1}},
                                                             {"compression_y", {0, -1}},
                                                             {"shear_xy_positive", {0, 0, 0, 1}},
                                                             {"shear_xy_negative", {0, 0, 0, -1}},
                                                             {"biaxial_tension", {1, 1}},
                                                             {"tension_z", {0, 0, 1}}}};
  std::vector<std::vector<std::string>> rows{
      {"first layer fails in", "at MPa", "layer", "mode", "governed by"}};
  for (const auto& [name, load] : loads) {
    Verdict worst;
    double angle = 0;
    for (std::size_t layer = 0; layer < angles.size(); ++layer) {
      const Verdict verdict = criterion.judge(laminate.layer_stress[layer] * load);
      if (verdict.index <= worst.index * (1 + 1e-12)) continue;
      worst = verdict;
      angle = angles[layer];
    }
    rows.push_back({name, format_number(round_down(worst.reserve() / kMegapascal, 4)),
                    format_quantity(angle, Dimension::angle), mode_text(worst), governing_text(worst)});
    json.set(name, Node::table({{"strength_MPa", worst.reserve() / kMegapascal},
                                {"layer_deg", angle / kDegree},
                                {"mode", mode_text(worst)},
                                {"assumed", worst.provenance == Provenance::assumed}}));
  }
  return align_columns(rows);
}

Plot direction_plot(const Criterion& criterion, const Laminate& laminate, const std::string& layers) {
  Plot plot{criterion.card().name + ": first-layer failure of " + layers, describe(criterion.card().basis),
            "load direction [°]", "strength [MPa]"};
  plot.y_from_zero = true;
  for (const auto& [label, sign] : {std::pair("tension", 1.0), {"compression", -1.0}}) {
    Series& series =
        plot.series.emplace_back(Series{label, sign > 0 ? Series::Style::line : Series::Style::dashed});
    for (int degrees = 0; degrees <= 180; ++degrees) {
      const Stress load = to_global({sign}, raster_axes(kGlobalAxes[2], degrees * kDegree));
      series.points.push_back({static_cast<double>(degrees),
                               judge_layers(criterion, laminate.layer_stress, load).reserve() / kMegapascal});
    }
  }
  return plot;
}

Report run(const Arguments& arguments, Session& session) {
  const Card card = session.card_for(arguments, "card");
  const auto criterion = criterion_kind(arguments, card).make(card);
  const std::vector<double> angles = arguments.angles("raster");
  const Laminate laminate = laminate_of(elasticity_of(card), angles);
  const std::string layers = raster_text(angles);
  Node stiffness = Node::table();
  Node strengths = Node::table();
  Report report{fmt::format("Laminate {} of {}\n{}\n{}", layers, card_heading(card),
                            stiffness_text(laminate, stiffness),
                            strength_text(*criterion, laminate, angles, strengths))};
  report.json = Node::table(
      {{"basis", name_in(kBases, card.basis)}, {"stiffness", stiffness}, {"first_layer_failure", strengths}});
  if (!arguments.has("output")) return report;
  const Plot plot = direction_plot(*criterion, laminate, layers);
  const std::filesystem::path folder = arguments.path("output");
  session.files.write(folder / "laminate.inp",
                      laminate_card({card, arguments.pick("units", unit_systems())}, laminate,
                                    "The effective stiffness of layers at " + layers + "."));
  session.files.write(folder / "laminate_strength.csv", to_csv(plot));
  session.files.write(folder / "laminate_strength.svg", to_svg(plot));
  return report;
}

}  // namespace

Command laminate_command() {
  return {"laminate",
          "Find the stiffness and first-layer failure of alternating raster angles",
          "The layers are of equal thickness and repeat the angles; x is raster 0. The output folder gets a "
          "CalculiX and\n"
          "Abaqus card of the effective stiffness, and strength against load direction.\n\n"
          "Example:\n  beadwise laminate card.toml --raster 45/-45 -o results",
          {card_parameter(),
           {"raster", Parameter::Kind::list, "the angles of the layers, such as 45/-45 or 0/90",
            Parameter::Use::required},
           result_folder_parameter("folder for the card and the plot", Parameter::Use::optional),
           criterion_parameter(),
           Parameter::choice("units", names_in(unit_systems()), "of the FEA card")},
          ".",
          run};
}

}  // namespace beadwise
