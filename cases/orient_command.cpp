#include <fmt/core.h>

#include <algorithm>

#include "cases/commands.hpp"
#include "cases/stress_inputs.hpp"
#include "cases/summaries.hpp"
#include "core/csv_text.hpp"
#include "core/parallel.hpp"
#include "envelope/field_check.hpp"
#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

struct Candidate {
  Vector3 build;
  std::vector<double> rasters;
  std::vector<Matrix6> layers;
  Verdict worst;
};

std::vector<Vector3> build_directions(const Arguments& arguments) {
  std::vector<Vector3> directions;
  for (const Node& item : arguments.items("build_directions"))
    directions.push_back(parse_direction(item.text(), item.where()));
  if (directions.empty()) directions.assign(kGlobalAxes.begin(), kGlobalAxes.end());
  // A Fibonacci spiral covers the upper half of the sphere evenly; the lower half gives the same strengths.
  const auto tilted = static_cast<double>(arguments["tilted"].count());
  for (std::size_t i = 0; i < arguments["tilted"].count(); ++i) {
    const double z = (static_cast<double>(i) + 0.5) / tilted;
    const double turn = static_cast<double>(i) * std::numbers::pi * (3 - std::sqrt(5.0));
    directions.push_back({std::sqrt(1 - z * z) * std::cos(turn), std::sqrt(1 - z * z) * std::sin(turn), z});
  }
  return directions;
}

std::vector<Candidate> candidates_of(const Arguments& arguments, const Card& card) {
  const std::vector<double> pattern = arguments.angles("raster");
  const double step = arguments.quantity("step");
  std::vector<Candidate> candidates;
  for (const Vector3& build : build_directions(arguments)) {
    std::vector<std::vector<long>> seen;
    for (int i = 0; i * step < std::numbers::pi - 1e-9; ++i) {
      std::vector<double> rasters;
      std::vector<long> key;
      for (const double angle : pattern) {
        key.push_back((std::lround((angle + i * step) / kDegree * 1000) % 180'000 + 180'000) % 180'000);
        rasters.push_back(static_cast<double>(key.back()) / 1000 * kDegree);
      }
      std::ranges::sort(key);
      if (std::ranges::find(seen, key) != seen.end()) continue;
      seen.push_back(key);
      candidates.push_back({build, rasters, layer_maps(card, build, rasters)});
    }
  }
  return candidates;
}

Report run(const Arguments& arguments, Session& session) {
  const Card card = session.card_for(arguments, "card");
  const auto criterion = criterion_kind(arguments, card).make(card);
  std::vector<Candidate> candidates = candidates_of(arguments, card);
  std::vector<Finding> findings;
  const auto rate = [&](std::span<const Stress> stresses) {
    parallel_for(candidates.size(), [&](std::size_t i) {
      const Verdict verdict = worst_of(*criterion, candidates[i].layers, stresses);
      if (verdict.index > candidates[i].worst.index) candidates[i].worst = verdict;
    });
  };
  read_stresses(stress_files(arguments, session), arguments, Frame::global, typical_modulus(card), rate,
                findings);
  // Rounded, so that orientations which are equal by symmetry keep their order.
  std::ranges::stable_sort(
      candidates, {}, [](const Candidate& candidate) { return static_cast<float>(candidate.worst.index); });

  constexpr std::size_t kShown = 8;
  std::vector<std::vector<std::string>> rows{
      {"rank", "build direction", "raster", "reserve", "mode", "governed by"}};
  CsvText csv;
  csv.row(std::array{"rank", "build_x", "build_y", "build_z", "raster", "reserve_factor", "mode",
                     "governed_by", "basis"});
  Node ranking = Node::list();
  std::vector<Vector3> directions_shown;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto& [build, rasters, layers, worst] = candidates[i];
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
        .text(name_in(kBases, card.basis))
        .end_row();
    Node entry = Node::table({{"build_direction", Node::list(build)}, {"raster_deg", Node::list()}});
    for (const double angle : rasters)
      entry.find("raster_deg")->push(std::round(angle / kDegree * 1000) / 1000);
    add_verdict(worst, entry);
    ranking.push(entry);
  }
  if (arguments.has("output")) session.files.write(arguments.path("output"), csv.str());
  const std::string caveat =
      "The stresses are held fixed, though another orientation changes the stiffness and so the stresses. "
      "Solve and check the "
      "one that you choose.";
  return {fmt::format("Ranked {} by their lowest reserve factor against {}\n{}\n{}{}",
                      count_of(candidates.size(), "orientation"), card_heading(card), align_columns(rows),
                      paragraph(caveat), findings_text(findings)),
          Node::table({{"basis", name_in(kBases, card.basis)},
                       {"note", caveat},
                       {"ranking", ranking},
                       {"findings", findings_node(findings)}})};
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
       .help = "one to try; x, y and z unless given",
       .option = "build-direction"},
      {.name = "tilted",
       .kind = count,
       .help = "further build directions, spread over the sphere",
       .default_value = "0",
       .possible = {0, 2000}},
      {.name = "raster",
       .kind = list,
       .help = "the pattern of layers that is turned, such as 0/90",
       .default_value = "0"},
      Parameter::quantity("step", Dimension::angle, {0.999 * kDegree, 180.001 * kDegree},
                          "by which it is turned", "15°")};
  for (Parameter& parameter : reading_parameters()) parameters.push_back(std::move(parameter));
  return {"orient",
          "Rank build directions and raster angles for one stress field",
          "It reads the same files as `check`, in global axes, and holds the stresses fixed.\n\n"
          "Example:\n  beadwise orient card.toml job.dat --raster 0/90 -o ranking.csv",
          parameters,
          "orientations.csv",
          run};
}

}  // namespace beadwise
