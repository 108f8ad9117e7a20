#include <fmt/core.h>

#include "cases/calculix_run.hpp"
#include "cases/card_inputs.hpp"
#include "cases/check_report.hpp"
#include "cases/commands.hpp"
#include "cases/path_inputs.hpp"
#include "cases/stress_inputs.hpp"
#include "cases/summaries.hpp"
#include "core/parallel.hpp"
#include "envelope/solvers/part_deck.hpp"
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

/// A VTK mesh is a deck without steps.
CalculixDeck mesh_deck(const std::filesystem::path& path) {
  CalculixDeck deck = extension_of(path).starts_with(".vt") ? CalculixDeck{path.string(), read_vtk_mesh(path)}
                                                            : read_calculix_deck(path, true);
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

Report mapping_report(const Toolpath& path, const PrintedPart& part) {
  std::array<double, 2> counts{};
  const std::size_t cells = part.mesh().cell_count();
  for (std::size_t cell = 0; cell < cells; ++cell) {
    counts[0] += part.element(cell).solid_share < 1 ? 1 : 0;
    counts[1] += part.is_extrapolated(cell) ? 1 : 0;
  }
  const auto percent = [&](double count) { return 100 * count / static_cast<double>(cells); };
  return {
      fmt::format("Mapped {} onto {}\n{}{}", count_of(path.beads.size(), "bead"), count_of(cells, "element"),
                  paragraph(fmt::format("Placed with {}. The mesh holds {:.0f}% of the print.",
                                        describe(part.placement()), 100 * std::min(part.overlay(), 1.0))),
                  paragraph(fmt::format("{:.0f}% of the elements are less than solid, and {:.0f}% have beads "
                                        "outside the calibrated range.",
                                        percent(counts[0]), percent(counts[1])))),
      Node::table({{"elements", cells},
                   {"placement", describe(part.placement())},
                   {"overlay", part.overlay()},
                   {"not_solid", counts[0]},
                   {"extrapolated", counts[1]}})};
}

/// The factor on the load at which the first bead reaches its mean strength, and its 90% interval.
void add_breaking_load(const PrintedPart& part, const FieldCheck& mean, double load, Report& report) {
  std::array<double, 3> factors{HUGE_VAL, HUGE_VAL, HUGE_VAL};
  for (std::size_t cell = 0; cell < mean.places().size(); ++cell) {
    const Verdict& verdict = mean.places()[cell].verdict;
    const Range interval = part.material(cell).interval.at(verdict.mode == Mode::bead ? 0 : 1);
    const std::array own{verdict.reserve(), verdict.reserve() * interval.low,
                         verdict.reserve() * interval.high};
    for (std::size_t k = 0; k < own.size(); ++k) factors.at(k) = std::fmin(factors.at(k), own.at(k));
  }
  if (!std::isfinite(factors[0])) return;
  const auto text = [&](double factor) { return format_number(round_down(factor, 3)); };
  const auto table = [&](double scale) {
    return Node::table(
        {{"mean", scale * factors[0]}, {"low", scale * factors[1]}, {"high", scale * factors[2]}});
  };
  report.json.set("breaking_factor", table(1));
  if (is_known(load)) report.json.set("breaking_load_N", table(load));
  const std::string in_newtons =
      is_known(load)
          ? fmt::format(" If the deck applies {} N, that is {} N ({} to {} N).", format_number(load),
                        text(factors[0] * load), text(factors[1] * load), text(factors[2] * load))
          : "";
  const std::string sentence = fmt::format(
      "The first bead is predicted to break at {} times the load, and in nine prints of ten from {} to {} "
      "times.{}",
      text(factors[0]), text(factors[1]), text(factors[2]), in_newtons);
  report.text += "\n" + paragraph(sentence);
  report.verdict += " " + sentence;
}

Report run(const Arguments& arguments, Session& session) {
  const CardSource source = card_source_of(arguments, "model", session);
  Toolpath path = toolpath_of(arguments, source.model);
  const CriterionKind& kind = criterion_kind(arguments, Card());
  CalculixDeck deck = mesh_deck(arguments.path("mesh"));
  std::vector<BeadMaterial> materials = bead_materials(path, source, basis_of(arguments), kind);
  report_voids(materials, path);
  const PrintedPart part(path, source.model, std::move(materials), deck.mesh, hint_of(arguments),
                         arguments.quantity("coupon_layer_time"), {deck.name});
  const std::filesystem::path folder = arguments.path("output");
  const std::string text = deck.mesh.has_labels() ? part_deck(part, deck.name) : part_deck(part);
  session.files.write(folder / "part.inp", text);
  Report mapping = mapping_report(path, part);
  if (deck.steps.empty() || arguments.flag("no_solve")) {
    if (arguments.has("min_reserve"))
      arguments["min_reserve"].refuse("needs a solved deck with a static step",
                                      "Add one, or remove the option");
    write_cell_fields(deck.mesh, fields_of(part), session.files.open(folder / "part.vtu"));
    mapping.text += paragraph(deck.steps.empty() ? "The mesh has no load step, so nothing is checked."
                                                 : "Nothing is solved or checked.") +
                    file_findings_text(path.summary.findings);
    mapping.json.set("findings", findings_node(path.summary.findings));
    return mapping;
  }

  const auto check_by = [&](std::unique_ptr<Criterion> BeadMaterial::*criterion) {
    return FieldCheck(*(part.main_material().*criterion),
                      [&part, criterion](std::size_t cell, const Stress& stress) {
                        return part.judge(cell, stress, criterion);
                      });
  };
  std::array checks{check_by(&BeadMaterial::allowable), check_by(&BeadMaterial::mean)};
  CheckSubject subject{
      .criterion = std::string(kind.name),
      .axes = "That card is of the commonest beads. Each element is checked in each direction of its own.",
      .findings = path.summary.findings};
  if (std::ranges::any_of(deck.elements,
                          [](const CalculixDeck::Element& own) { return own.type->integration_points == 1; }))
    subject.findings.push_back(
        {{deck.name},
         "linear tetrahedra are too stiff in bending and miss its peak stress; mesh in second order"});
  for (std::size_t cell = 0; cell < deck.elements.size(); ++cell)
    deck.elements[cell] = {deck.elements[cell].type, true, part.layup(cell).axes};
  solve_with_calculix(
      text, deck,
      [&](LoadCase&& load_case) {
        parallel_for(checks.size(), [&](std::size_t i) { checks.at(i).add(load_case); });
      },
      subject.findings);
  const CheckTally tally = tally_of(checks[0], deck.name);
  write_checked_field(checks[0], kind.name, session.files.open(folder / "part.vtu"), fields_of(part));
  session.files.write(folder / "part.svg",
                      to_svg(session.exhibits.part.emplace(part_scene(checks[0], tally.worst[0].place))));
  session.exhibits.loads.clear();
  session.exhibits.mean_card = checks[1].card();
  session.exhibits.setting = path.classes[path.main_class()].setting;
  subject.shown = &session.exhibits.loads;
  Report report = field_report(checks[0], subject, tally, arguments.quantity("min_reserve"));
  report.text = mapping.text + "\n" + report.text;
  report.json.set("mapping", mapping.json);
  add_breaking_load(part, checks[1], arguments.quantity("load"), report);
  session.card = checks[0].card();
  return report;
}

}  // namespace

Command part_command() {
  using enum Parameter::Kind;
  return {"part",
          "Map G-code onto a mesh, solve it with CalculiX, and predict the breaking load",
          "Each element gets the beads that the G-code lays into it. part.inp is your deck with their "
          "orientations and\n"
          "materials, in mm, N and MPa. If it has a load step, ccx solves it, and part.vtu has the reserve "
          "factors too.\n\n"
          "Example:\n  beadwise part model.json bracket.gcode bracket.inp --load 40N -o results",
          std::vector<Parameter>{
              model_parameter(),
              gcode_parameter(),
              {"mesh", input, "a CalculiX or Abaqus deck (.inp), or a .vtu, in mm", Parameter::Use::operand},
              result_folder_parameter("folder for part.inp, part.vtu and part.svg"),
              Parameter::quantity("load", Dimension::force, {1e-9, 1e9},
                                  "the force that the deck applies, to give the breaking load in N"),
              least_reserve_parameter(),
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
