#include <fmt/core.h>

#include "cases/calculix/calculix_run.hpp"
#include "cases/calculix/calculix_solver.hpp"
#include "cases/calculix/part_deck.hpp"
#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/path_inputs.hpp"
#include "cases/commands/arguments/stress_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/check_report.hpp"
#include "cases/reports/part_report.hpp"
#include "ingest/fea/part_mesh.hpp"
#include "viz/part_fields.hpp"
#include "viz/part_scene.hpp"

namespace beadwise {
namespace {

PlacementHint hint_of(const Arguments& arguments) {
  PlacementHint hint{build_direction_of(arguments), arguments.quantity("rotation")};
  if (!arguments.has("offset")) return hint;
  const Node& offset = arguments["offset"];
  const std::vector<std::string> lengths = split(offset.text(), ',');
  if (lengths.size() != 3) offset.refuse("is not three lengths", "Write it like 100mm,80.5mm,0mm");
  hint.offset.emplace();
  for (std::size_t k = 0; k < 3; ++k)
    (*hint.offset)[static_cast<Eigen::Index>(k)] =
        parse_quantity(lengths[k], Dimension::length, "offset", offset.where());
  return hint;
}

PartCheck solve(const MappedPart& mapped, const PartMesh& mesh, const Arguments& arguments,
                const Session& session) {
  const PartCheckOptions options{!arguments.flag("no_buckling"), arguments.quantity("load"),
                                 arguments.quantity("min_reserve"), session.progress_if_slow()};
  std::optional<PartCheck> check;
  try {
    session.hold_signals(
        [&] { check = check_part(mapped, mesh.model, CalculixSolver(mesh.lines), options); });
  } catch (const MissingSolver& error) {
    throw std::runtime_error(fmt::format("{}, or give {}", error.what(), arguments.spell({"no_solve"})));
  }
  return std::move(*check);
}

Report run(const Arguments& arguments, Session& session) {
  const CardSource source = card_source_of(arguments, "model", session);
  const Toolpath path = toolpath_of(arguments, source);
  const std::filesystem::path folder = arguments.path("output");
  const PartMesh mesh = read_part_mesh(arguments.path("mesh"));
  for (const std::filesystem::path& file : mesh.model.files) session.note_input(file);
  session.files.require_free(folder / "part.inp");
  const bool solves = !mesh.model.steps.empty() && !arguments.flag("no_solve");
  if (!solves && arguments.has("min_reserve"))
    arguments["min_reserve"].refuse("needs a solved deck with a static step",
                                    "Add one, or remove the option");

  const MappedPart mapped = map_part(path, source, mesh.model,
                                     {strength_options(arguments, source), hint_of(arguments),
                                      arguments.quantity("coupon_layer_time"), session.progress_if_slow()});
  const auto write_deck = [&] {
    session.files.write(folder / "part.inp", part_deck(mapped.part, mesh.lines, mesh.model));
  };
  if (!solves) {
    write_deck();
    write_cell_fields(mesh.model.mesh, fields_of(mapped.part), session.files.open(folder / "part.vtu"));
    return unsolved_part_report(mapped, !mesh.model.steps.empty());
  }

  const PartCheck check = solve(mapped, mesh, arguments, session);
  write_deck();
  write_checked_field(check.field, check.field.card().criterion, Frame::global,
                      session.files.open(folder / "part.vtu"), fields_of(mapped.part));
  session.exhibits.part = part_scene(check.field, check.assessment.tally.worst[0].place);
  session.files.write(folder / "part.svg", to_svg(*session.exhibits.part));
  session.card = check.field.card();
  session.exhibits.mean_card = check.mean_card;
  session.exhibits.setting = source.model != nullptr ? std::optional(mapped.setting) : std::nullopt;
  session.exhibits.loads.clear();
  exhibit_places(subject_of(check.field, ""), check.assessment, session.exhibits);
  return part_report(mapped, check);
}

}  // namespace

Command part_command() {
  using enum Parameter::Kind;
  return {
      "part",
      "Map G-code onto a mesh, solve it with CalculiX, and predict the load that breaks or buckles it",
      "Each element gets the beads that the G-code lays into it. The output part.inp is your deck\n"
      "with their orientations and materials, in mm, N and MPa. If the deck has a load step,\n"
      "CalculiX (ccx) solves it, and part.vtu also holds the reserve factors.\n\n"
      "Example:\n"
      "  beadwise part petg bracket.gcode bracket.inp -o results",
      std::vector<Parameter>{
          any_material_parameter("model", {Product::model, Product::card}),
          gcode_parameter(),
          {"mesh", input, "a CalculiX or Abaqus deck (.inp), or a .vtu, in mm", Parameter::Use::operand},
          result_folder_parameter("folder for part.inp, part.vtu and part.svg"),
          Parameter::quantity("load", Dimension::force, {1e-9, 1e9},
                              "the force that you mean the deck to apply; an error if it applies another"),
          min_reserve_parameter(),
          {"no_buckling", flag, "leave out the buckling analysis"},
          {"no_solve", flag, "only map the beads and write the deck, without solving it"},
          {"build_direction", text,
           "the build direction in the mesh's axes: z, -y or a vector; found unless given"},
          Parameter::quantity("rotation", Dimension::angle, kPossibleRasterAngle,
                              "the rotation of the mesh on the bed; quarter turns are found unless given"),
          {"offset", text,
           "the position of the mesh's origin on the bed, such as 100mm,80mm,0mm; found unless given"},
          Parameter::quantity("coupon_layer_time", Dimension::time, kPossibleLayerTime,
                              "the layer time of the upright coupons that gave Zt; slower layers bond less",
                              "2 s"),
          criterion_parameter()} +
          path_parameters() + print_log_parameters() + card_source_parameters(),
      "part",
      run};
}

}  // namespace beadwise
