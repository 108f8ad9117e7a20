#include <fmt/core.h>

#include <utility>

#include "cases/calculix/buckling_run.hpp"
#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/stress_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/commands/table_check.hpp"
#include "cases/reports/check_report.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/reports/verdict_table.hpp"
#include "materials/assumptions.hpp"
#include "viz/part_scene.hpp"
#include "viz/vtk_field.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

BeadLayout layout_of(const Arguments& arguments) {
  std::vector<double> raster = arguments.angles("raster");
  if (!raster.empty() || arguments.has("bead_array"))
    arguments.require("build_direction", "raster angles turn about it");
  if (!raster.empty() && arguments.has("bead_array"))
    arguments["raster"].refuse("contradicts bead_array", "Keep one");
  return {build_direction_of(arguments), std::move(raster)};
}

std::string axes_sentence(const BeadLayout& layout, const ResultOptions& options) {
  const std::string unit = options.unit ? "" : " Stresses are in MPa unless their file shows another unit.";
  if (!layout.build_direction) return "The material axes are those of the results." + unit;
  return fmt::format(
      "Built along {}, with {}.{}", describe(*layout.build_direction),
      layout.raster.empty() ? "each place's own raster" : "raster " + raster_text(layout.raster), unit);
}

/// Reads the load cases of the files, and the buckling factors of their decks.
ResultRemarks read_load_cases(const std::vector<fs::path>& paths, const ResultOptions& options,
                              const Arguments& arguments, const Session& session, const LoadCaseSink& sink) {
  ResultRemarks remarks{paths[0].string()};
  const auto add_buckling = [&](const FeModel& deck, const fs::path& results, const std::string& prefix) {
    Buckling buckling;
    session.hold_signals(
        [&] { buckling = buckling_of_solved_deck(deck, results, remarks.findings, session.progress); });
    remarks.buckling.add(buckling, prefix);
  };
  read_results(paths, options, sink, remarks.findings, add_buckling);
  arguments.restate(remarks.findings);
  return remarks;
}

Report check_meshes(const Card& card, const std::vector<fs::path>& paths, const fs::path& output,
                    const Arguments& arguments, Session& session) {
  CheckOptions check{layout_of(arguments), arguments.quantity("min_reserve")};
  ResultOptions options =
      result_options(arguments, check.layout.raster.empty() ? Frame::material : Frame::global,
                     typical_modulus(card), session);
  options.glass_transition = arguments.quantity("glass_transition");
  const std::string axes = axes_sentence(check.layout, options);
  if (arguments.has("bead_array")) {
    if (!extension_of(paths[0]).starts_with(".vt"))
      arguments["bead_array"].refuse("applies only to VTK files", "Remove it");
    // The reader turns the stresses into each cell's axes.
    options.bead_array = arguments["bead_array"].text();
    options.build_direction = std::exchange(check.layout.build_direction, std::nullopt);
  }
  const auto [field, assessment] = check_mesh(
      card,
      [&](const LoadCaseSink& sink) { return read_load_cases(paths, options, arguments, session, sink); },
      check);

  if (extension_of(output) == ".vtu") {
    write_checked_field(field, card.criterion, options.wanted, session.files.open(output));
  } else {
    write_field_table(field, session.files.open(output));
  }
  const std::size_t worst_place = assessment.tally.worst[0].place;
  if (session.in_deck) session.exhibits.part = part_scene(field, worst_place);
  if (arguments.has("picture"))
    session.files.write(arguments.path("picture"), to_svg(part_scene(field, worst_place)));
  const CheckSubject subject = subject_of(field, axes);
  exhibit_places(subject, assessment, session.exhibits);
  return check_report(card, subject, assessment);
}

Report check_rows(const Card& card, const std::vector<fs::path>& paths, const fs::path& output,
                  const Arguments& arguments, Session& session) {
  const StressJudge judge(card, layout_of(arguments));
  for (const char* name : {"picture", "bead_array"}) {
    if (arguments.has(name)) arguments[name].refuse("needs results on a mesh", "Remove it");
  }
  const ResultOptions options = result_options(arguments, Frame::material, kMissing, session);
  const TableCheck check =
      check_tables(paths, options, table_options(arguments), judge, session.files.open(output));
  const Assessment assessment = assess(check.tally, check.findings, arguments.quantity("min_reserve"));
  const CheckSubject subject{axes_sentence(judge.layout(), options), "line", check.case_names,
                             [](std::size_t line) { return static_cast<Label>(line); }};
  exhibit_places(subject, assessment, session.exhibits);
  return check_report(card, subject, assessment);
}

Report run(const Arguments& arguments, Session& session) {
  const Card card = card_to_check(arguments, session);
  const std::vector<fs::path> paths = stress_files(arguments, session);
  const bool on_mesh = is_mesh_result(paths[0]);
  fs::path output = arguments.path("output");
  if (session.in_deck && !output.has_extension()) output += on_mesh ? ".vtu" : ".csv";
  const std::string extension = extension_of(output);
  if (extension == ".vtk" || (extension == ".vtu" && !on_mesh))
    arguments["output"].refuse("cannot be written from these stresses",
                               on_mesh ? "Write a .vtu or a .csv" : "Write a .csv");
  if (arguments.has("card")) session.exhibits = {session.exhibits.coupons};
  session.card = card;
  return (on_mesh ? check_meshes : check_rows)(card, paths, output, arguments, session);
}

}  // namespace

Command check_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters{
      card_parameter(),
      stresses_parameter(),
      output_parameter("file to write (.csv, or .vtu for a mesh)"),
      criterion_parameter(),
      min_reserve_parameter(),
      build_direction_parameter(),
      {"raster", list,
       "the raster angle from x about the build direction, or alternating angles such as 45/-45"},
      {"bead_array", text, "a cell array of a VTK file with each cell's raster angle or bead direction"},
      Parameter::quantity("glass_transition", Dimension::temperature, {150, 800},
                          "the polymer's glass transition temperature, for a deck hotter than 40 °C"),
      {"picture", output, "an SVG of the part to write"}};
  return {"check",
          "Find where a part breaks, at what load and in which mode",
          "A table has the columns s11 s22 s33 s12 s23 s13 in material axes, or s11 s22 s12 for plane\n"
          "stress, or sxx and so on in global axes. CalculiX results take their material axes from the\n"
          "deck's *ORIENTATION. Several files, times or arrays are load cases, and each element, node\n"
          "or row gets the result of its worst load case.\n\n"
          "Examples:\n"
          "  beadwise check card.toml stresses.csv -o checked.csv\n"
          "  beadwise check card.toml job.dat -o checked.vtu --min-reserve 1.5\n"
          "  beadwise check card.toml part.vtu --build-direction z --raster 45/-45 -o checked.vtu",
          parameters + reading_parameters() + card_options(),
          "check",
          run};
}

}  // namespace beadwise
