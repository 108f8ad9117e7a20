#include <fmt/core.h>

#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/workflows/laminate.hpp"
#include "envelope/export/formats.hpp"
#include "viz/plot.hpp"

namespace beadwise {
namespace {

std::string stiffness_text(const LaminateAnalysis& analysis, Node& json) {
  const Elasticity& constants = analysis.elasticity;
  std::vector<std::vector<std::string>> rows(2);
  const auto add = [&](const std::string& name, double value, const std::string& unit_suffix) {
    rows[0].push_back(name);
    rows[1].push_back(format_number(value));
    json.set(name + unit_suffix, value);
  };
  for (const auto& [name, modulus] : {std::pair("Ex", constants.e1),
                                      {"Ey", constants.e2},
                                      {"Ez", constants.e3},
                                      {"Gxy", constants.g12},
                                      {"Gyz", constants.g23},
                                      {"Gxz", constants.g13}})
    add(name, modulus / kMegapascal, "_MPa");
  add("nuxy", constants.nu12, "");
  add("nuxz", constants.nu13, "");
  add("nuyz", constants.nu23, "");
  return align_columns(rows) +
         paragraph(analysis.is_balanced
                       ? "Moduli in MPa."
                       : "Moduli in MPa. The layers are not balanced: a pull also shears the laminate.");
}

std::string strength_text(const LaminateAnalysis& analysis, Node& json) {
  std::vector<std::vector<std::string>> rows{
      {"first layer fails in", "at MPa", "layer", "mode", "governed by"}};
  for (const auto& [load, angle, verdict] : analysis.strengths) {
    rows.push_back({std::string(load), format_number(round_down(verdict.reserve() / kMegapascal, 4)),
                    format_quantity(angle, Dimension::angle), mode_text(verdict), governing_text(verdict)});
    json.set(load, Node::table({{"strength_MPa", verdict.reserve() / kMegapascal},
                                {"layer_deg", angle / kDegree},
                                {"mode", mode_text(verdict)},
                                {"assumed", verdict.provenance == Provenance::assumed}}));
  }
  return align_columns(rows);
}

Plot direction_plot(const Card& card, const LaminateAnalysis& analysis, const std::string& layers) {
  Plot plot{card.name + ": first-layer failure of " + layers,
            describe_basis(card),
            "load direction [°]",
            "strength [MPa]",
            {{"tension"}, {"compression", Series::Style::dashed}}};
  plot.y_from_zero = true;
  for (std::size_t degrees = 0; degrees < analysis.tension.size(); ++degrees) {
    plot.series[0].points.push_back({static_cast<double>(degrees), analysis.tension[degrees] / kMegapascal});
    plot.series[1].points.push_back(
        {static_cast<double>(degrees), analysis.compression[degrees] / kMegapascal});
  }
  return plot;
}

Report run(const Arguments& arguments, Session& session) {
  const Card card = card_to_check(arguments, session);
  const std::vector<double> angles = arguments.angles("raster");
  const LaminateAnalysis analysis = analyse_laminate(card, angles);
  const std::string layers = raster_text(angles);
  Node stiffness = Node::table();
  Node strengths = Node::table();
  Report report{fmt::format("Laminate {} of {}\n{}\n{}", layers, card_heading(card),
                            stiffness_text(analysis, stiffness), strength_text(analysis, strengths))};
  report.json = Node::table(
      {{"basis", basis_name(card)}, {"stiffness", stiffness}, {"first_layer_failure", strengths}});
  if (!arguments.has("output")) return report;
  const Plot plot = direction_plot(card, analysis, layers);
  const std::filesystem::path folder = arguments.path("output");
  session.files.write(folder / "laminate.inp",
                      laminate_card({card, arguments.pick("units", unit_systems())}, analysis.laminate,
                                    "The effective stiffness of layers at " + layers + "."));
  session.files.write(folder / "laminate_strength.csv", to_csv(plot));
  session.files.write(folder / "laminate_strength.svg", to_svg(plot));
  return report;
}

}  // namespace

Command laminate_command() {
  return {"laminate",
          "Find the stiffness and first-layer failure of alternating raster angles",
          "The layers are of equal thickness and repeat the given angles; x lies along raster angle 0.\n"
          "The output folder gets a CalculiX and Abaqus card of the effective stiffness, and a table\n"
          "and a plot of strength against load direction.\n\n"
          "Example:\n"
          "  beadwise laminate card.toml --raster 45/-45 -o results",
          std::vector<Parameter>{
              card_parameter(),
              {"raster", Parameter::Kind::list, "the angles of the layers, such as 45/-45 or 0/90",
               Parameter::Use::required},
              result_folder_parameter("folder for the card and the plot", Parameter::Use::optional),
              criterion_parameter(),
              Parameter::choice("units", names_in(unit_systems()), "the unit system of the FEA card")} +
              card_options(),
          ".",
          run};
}

}  // namespace beadwise
