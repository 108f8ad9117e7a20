#include <fmt/core.h>

#include <algorithm>

#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/stress_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "io/tables/csv_text.hpp"
#include "materials/assumptions.hpp"
#include "part/orientation.hpp"

namespace beadwise {
namespace {

Report ranking_report(const Card& card, const std::vector<Orientation>& candidates,
                      const std::vector<Finding>& findings, CsvText& csv) {
  constexpr std::size_t kShown = 8;
  std::vector<std::vector<std::string>> rows{
      {"rank", "build direction", "raster", "reserve", "mode", "governed by"}};
  csv.row(std::array{"rank", "build_x", "build_y", "build_z", "raster", "reserve_factor", "mode",
                     "governed_by", "basis"});
  Node ranking = Node::list();
  std::vector<Vector3> directions_shown;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto& [build, rasters, worst] = candidates[i];
    const bool best_of_its_direction =
        directions_shown.size() < kShown && std::ranges::count(directions_shown, build) == 0;
    if (best_of_its_direction) directions_shown.push_back(build);
    if (i < 3 || best_of_its_direction || i + 1 == candidates.size()) {
      rows.push_back({std::to_string(i + 1), describe(build), raster_text(rasters), reserve_text(worst),
                      mode_text(worst), governing_text(worst)});
    }
    csv.text(std::to_string(i + 1))
        .number(build[0])
        .number(build[1])
        .number(build[2])
        .text(raster_text(rasters));
    csv.number(worst.reserve(), 0)
        .text(mode_text(worst))
        .text(governing_text(worst))
        .text(basis_name(card))
        .end_row();
    Node entry = Node::table({{"build_direction", Node::list(build)}, {"raster_deg", Node::list()}});
    for (const double angle : rasters)
      entry.find("raster_deg")->push(std::round(angle / kDegree * 1000) / 1000);
    add_verdict(worst, entry);
    ranking.push(entry);
  }
  const std::string caveat =
      "The stresses are held fixed, though another orientation changes the stiffness and so the stresses. "
      "Solve and check the one that you choose.";
  return {fmt::format("Ranked {} by their lowest reserve factor against {}\n{}\n{}{}",
                      count_of(candidates.size(), "orientation"), card_heading(card), align_columns(rows),
                      paragraph(caveat), findings_text(findings)),
          Node::table({{"basis", basis_name(card)},
                       {"note", caveat},
                       {"ranking", ranking},
                       {"findings", findings_node(findings)}})};
}

Report run(const Arguments& arguments, Session& session) {
  const Card card = card_to_check(arguments, session);
  OrientationOptions options{{},
                             arguments["tilted"].count(),
                             arguments.angles("raster"),
                             arguments.quantity("step"),
                             session.progress_if_slow()};
  for (const Node& item : arguments.items("build_directions"))
    options.build_directions.push_back(parse_direction(item.text(), item.where()));
  std::vector<Finding> findings;
  const auto stresses = [&](const StressSink& sink) {
    read_stresses(stress_files(arguments, session),
                  result_options(arguments, Frame::global, typical_modulus(card), session),
                  table_options(arguments), sink, findings);
  };
  const std::vector<Orientation> ranking = rank_orientations(card, stresses, options);
  arguments.restate(findings);
  CsvText csv;
  Report report = ranking_report(card, ranking, findings, csv);
  if (arguments.has("output")) session.files.write(arguments.path("output"), csv.str());
  return report;
}

}  // namespace

Command orient_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters{
      card_parameter(),
      stresses_parameter(),
      {"output", output, "table of all orientations to write (.csv)"},
      criterion_parameter(),
      {.name = "build_directions",
       .kind = list,
       .help = "a build direction to try; x, y and z unless given",
       .option = "build-direction"},
      {.name = "tilted",
       .kind = count,
       .help = "the number of further build directions, spread over the sphere",
       .default_value = "0",
       .possible = {0, 2000}},
      {.name = "raster",
       .kind = list,
       .help = "the layer angles, such as 0/90, which are turned as a whole",
       .default_value = "0"},
      Parameter::quantity("step", Dimension::angle, kPossibleRasterStep,
                          "the angle by which the raster is turned between trials", "15°")};
  return {"orient",
          "Rank build directions and raster angles for one stress field",
          "It reads the same files as `check`, in global axes, and holds the stresses fixed.\n\n"
          "Example:\n"
          "  beadwise orient card.toml job.dat --raster 0/90 -o ranking.csv",
          parameters + reading_parameters() + card_options(),
          "orientations.csv",
          run};
}

}  // namespace beadwise
