#include <fmt/core.h>

#include "cases/buckling_run.hpp"
#include "cases/card_inputs.hpp"
#include "cases/check_report.hpp"
#include "cases/commands.hpp"
#include "cases/part_report.hpp"
#include "cases/path_inputs.hpp"
#include "cases/stress_inputs.hpp"
#include "cases/summaries.hpp"
#include "envelope/solvers/export_job.hpp"
#include "envelope/solvers/part_deck.hpp"
#include "ingest/applied_load.hpp"
#include "ingest/deck_checks.hpp"
#include "ingest/vtk_file.hpp"
#include "viz/part_scene.hpp"
#include "viz/vtk_field.hpp"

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
    hint.offset->at(k) = parse_quantity(lengths[k], Dimension::length, "offset", offset.where());
  return hint;
}

/// A VTK mesh is a deck without steps or lines.
CalculixDeck mesh_deck(const std::filesystem::path& path, FlatDeck& flat, std::vector<Finding>& findings) {
  const bool is_vtk = extension_of(path).starts_with(".vt");
  if (!is_vtk) flat = flatten_deck(path);
  CalculixDeck deck =
      is_vtk ? CalculixDeck{path.string(), read_vtk_mesh(path)} : read_deck_to_solve(flat, findings);
  if (!deck.steps.empty()) require_megapascals(deck);
  for (std::size_t cell = 0; cell < std::max<std::size_t>(deck.mesh.cell_count(), 1); ++cell) {
    if (cell == deck.mesh.cell_count() || deck.mesh.corner_count(cell) == 0)
      throw InputError({deck.name}, fmt::format("cell {} is no tetrahedron, wedge or hexahedron", cell),
                       "Save only the solid elements");
  }
  return deck;
}

std::vector<CellField> fields_of(const PrintedPart& part) {
  using Index = std::size_t;
  std::vector<CellField> fields{
      {"fill", [&](Index cell, Index) { return part.element(cell).fill; }},
      {"bead_direction", [&](Index cell, Index k) { return part.layup(cell).axes[0][k]; }, 3},
      {"main_direction_share", [&](Index cell, Index) { return part.main_direction_share(cell); }},
      {"layer_time_s", [&](Index cell, Index) { return part.element(cell).layer_time; }},
      {"extrapolated", [&](Index cell, Index) { return part.is_extrapolated(cell) ? 1 : 0; }},
      {"E1_MPa", [&](Index cell, Index) { return part.elasticity(cell).e1 / kMegapascal; }},
      {"E2_MPa", [&](Index cell, Index) { return part.elasticity(cell).e2 / kMegapascal; }}};
  for (const Property strength : {Property::Xt, Property::Yt, Property::Zt})
    fields.push_back({std::string(describe(strength).name) + "_MPa", [&part, strength](Index cell, Index) {
                        return part.strength(cell, strength) / kMegapascal;
                      }});
  return fields;
}

void report_voids(const std::vector<BeadMaterial>& materials, Toolpath& path) {
  double lost = 0;
  double total = 0;
  std::size_t first = 0;
  for (std::size_t i = path.classes.size(); i-- > 0;) {
    total += path.classes[i].volume;
    if (materials[i].allowable || path.classes[i].volume == 0) continue;
    lost += path.classes[i].volume;
    first = path.classes[i].first_bead;
  }
  if (lost == 0) return;
  path.summary.findings.push_back({{},
                                   fmt::format("the model has no strength for {:.2g}% of the plastic, which "
                                               "counts as void; first on line {} of the G-code",
                                               100 * lost / total, path.beads[first].line)});
}

/// Refuses a load that is not that of any load case.
void require_stated_load(const Arguments& arguments, const std::vector<double>& loads) {
  constexpr double kTolerance = 0.02;
  const double stated = arguments.quantity("load");
  const auto agrees = [&](double load) { return std::abs(load / stated - 1) <= kTolerance; };
  if (!is_known(stated) || std::ranges::any_of(loads, agrees)) return;
  std::vector<std::string> applied;
  applied.reserve(loads.size());
  for (const double load : loads) applied.push_back(is_known(load) ? format_number(load) + " N" : "no force");
  arguments["load"].refuse(
      fmt::format("is {} N, and the deck applies {}", format_number(stated), join(applied, ", then ")),
      "Correct the deck, or leave the option out");
}

/// The part's checks against its allowables and its mean strengths.
struct Solution {
  FieldCheck allowable, mean;
};

/// Adds the loads, the buckling and the solver's findings to the subject.
Solution solve(const PrintedPart& part, const std::string& model, CalculixDeck deck,
               const Arguments& arguments, CheckSubject& subject) {
  const auto check_by = [&](std::unique_ptr<Criterion> BeadMaterial::*criterion) {
    return FieldCheck(*(part.main_material().*criterion),
                      [&part, criterion](std::size_t cell, const Stress& stress) {
                        return part.judge(cell, stress, criterion);
                      });
  };
  Solution solution{check_by(&BeadMaterial::allowable), check_by(&BeadMaterial::mean)};
  const std::vector<std::uint32_t> regions = part.regions();
  for (std::size_t cell = 0; cell < deck.elements.size(); ++cell)
    deck.elements[cell] = {deck.elements[cell].type, true, part.layup(cell).axes, regions[cell]};
  std::vector<const LoadStep*> steps;
  for (std::size_t i = 0; i < deck.steps.size() && !arguments.flag("no_buckling"); ++i)
    steps.push_back(&deck.steps[i]);
  // It runs beside the static solution.
  BucklingRun buckling(model, deck, steps, subject.findings);
  const MeshTopology topology(deck.mesh);
  const auto density_of = [&](std::size_t cell) {
    return part.density(cell) / unit_systems().front().density;
  };
  const auto add = [&](LoadCase&& load_case) {
    solution.allowable.add(load_case);
    solution.mean.add(load_case);
    const auto step = std::ranges::find(deck.steps, load_case.name, &LoadStep::name);
    subject.loads.push_back(step == deck.steps.end()
                                ? kMissing
                                : applied_load(topology, deck, step->loads, load_case.reactions, density_of));
  };
  solve_static_steps(model, deck, add, subject.findings);
  require_stated_load(arguments, subject.loads);
  subject.buckling = buckling.finish(breaking_factor(part, solution.mean, {}).mean);
  return solution;
}

Report run(const Arguments& arguments, Session& session) {
  const CardSource source = card_source_of(arguments, "model", session);
  Toolpath path = toolpath_of(arguments, source.model);
  const CriterionKind& kind = criterion_kind(arguments, Card());
  const std::filesystem::path folder = arguments.path("output");
  FlatDeck flat;
  const CalculixDeck deck = mesh_deck(arguments.path("mesh"), flat, path.summary.findings);
  for (const std::filesystem::path& file : flat.files) session.files.protect(file);
  session.files.require_free(folder / "part.inp");
  std::vector<BeadMaterial> materials = bead_materials(path, source, basis_of(arguments), kind);
  report_voids(materials, path);
  const PrintedPart part(path, source.model, std::move(materials), deck.mesh, hint_of(arguments),
                         arguments.quantity("coupon_layer_time"), {deck.name});
  const std::string model = deck.mesh.has_labels() ? part_model(part, flat.lines, deck) : part_model(part);
  flat = {};
  const auto write_deck = [&] {
    PendingFile& file = session.files.open(folder / "part.inp");
    file.append(model);
    for (const LoadStep& step : deck.steps) file.append(static_step_lines(deck, step, true));
  };
  Report mapping = mapping_report(path, part);
  if (deck.steps.empty() || arguments.flag("no_solve")) {
    if (arguments.has("min_reserve"))
      arguments["min_reserve"].refuse("needs a solved deck with a static step",
                                      "Add one, or remove the option");
    write_deck();
    write_cell_fields(deck.mesh, fields_of(part), session.files.open(folder / "part.vtu"));
    mapping.text += paragraph(deck.steps.empty() ? "The mesh has no load step, so nothing is checked."
                                                 : "Nothing is solved or checked.") +
                    file_findings_text(path.summary.findings);
    mapping.json.set("findings", findings_node(path.summary.findings));
    return mapping;
  }

  const Setting& setting = path.classes[path.main_class()].setting;
  CheckSubject subject{
      .criterion = std::string(kind.name),
      .axes = "That card is of the commonest beads. Each element is checked in each direction of its own.",
      .findings = path.summary.findings,
      .shown = &session.exhibits.loads,
      .length_unit = "mm"};
  report_heat(deck, source.model.physics.polymer_at(setting).glass_transition, subject.findings);
  const auto [allowable, mean] = solve(part, model, deck, arguments, subject);
  const CheckTally tally = tally_of(allowable, deck.name);
  write_deck();
  write_checked_field(allowable, kind.name, Frame::global, session.files.open(folder / "part.vtu"),
                      fields_of(part));
  session.files.write(folder / "part.svg",
                      to_svg(session.exhibits.part.emplace(part_scene(allowable, tally.worst[0].place))));
  session.exhibits.loads.clear();
  session.exhibits.mean_card = mean.card();
  session.exhibits.setting = setting;
  Report report = field_report(allowable, subject, tally, arguments.quantity("min_reserve"));
  report.text = mapping.text + "\n" + report.text;
  report.json.set("mapping", mapping.json);
  const BreakingFactor breaking = breaking_factor(part, mean, subject.buckling);
  // A factor on a change of temperature too is no force.
  const auto step = std::ranges::find(deck.steps, mean.case_names().at(breaking.load_case), &LoadStep::name);
  const bool is_thermal = step != deck.steps.end() && deck.is_thermal(step->loads);
  add_breaking_load(breaking, is_thermal ? kMissing : subject.loads.at(breaking.load_case), report);
  session.card = allowable.card();
  return report;
}

}  // namespace

Command part_command() {
  using enum Parameter::Kind;
  return {
      "part",
      "Map G-code onto a mesh, solve it with CalculiX, and predict the load that breaks or buckles it",
      "Each element gets the beads that the G-code lays into it. part.inp is your deck with their "
      "orientations and\n"
      "materials, in mm, N and MPa. If it has a load step, ccx solves it, and part.vtu has the reserve "
      "factors too.\n\n"
      "Example:\n  beadwise part model.json bracket.gcode bracket.inp -o results",
      std::vector<Parameter>{
          model_parameter(),
          gcode_parameter(),
          {"mesh", input, "a CalculiX or Abaqus deck (.inp), or a .vtu, in mm", Parameter::Use::operand},
          result_folder_parameter("folder for part.inp, part.vtu and part.svg"),
          Parameter::quantity("load", Dimension::force, {1e-9, 1e9},
                              "the force that you mean the deck to apply; an error if it applies another"),
          least_reserve_parameter(),
          {"no_buckling", flag, "leave out the buckling analysis"},
          {"no_solve", flag, "only map, and write the deck"},
          {"build_direction", text, "in the mesh's axes: z, -y or a vector; found unless given"},
          Parameter::quantity("rotation", Dimension::angle, {-7, 7},
                              "of the mesh on the bed; quarter turns are found"),
          {"offset", text, "of the mesh's origin on the bed, such as 100mm,80mm,0mm; found unless given"},
          Parameter::quantity("coupon_layer_time", Dimension::time, {0.1, 1e4},
                              "of the upright coupons behind Zt; slower layers bond less", "2 s"),
          criterion_parameter()} +
          path_parameters() + print_log_parameters() + card_source_parameters(),
      "part",
      run};
}

}  // namespace beadwise
