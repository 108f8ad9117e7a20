#include "cases/workflows/part.hpp"

#include <fmt/core.h>

#include "ingest/fea/deck_checks.hpp"
#include "mechanics/loads/applied_load.hpp"

namespace beadwise {
namespace {

/// The unit of density of a model in mm, N and MPa, in kg/m³.
constexpr double kTonnePerCubicMillimetre = 1e12;

void require_solid_cells(const FeModel& model) {
  for (std::size_t cell = 0; cell < std::max<std::size_t>(model.mesh.cell_count(), 1); ++cell) {
    if (cell == model.mesh.cell_count() || model.mesh.corner_count(cell) == 0)
      throw InputError({model.name}, fmt::format("cell {} is no tetrahedron, wedge or hexahedron", cell),
                       "Save only the solid elements");
  }
}

/// Reports the beads that the model gives no strength.
void report_voids(const Toolpath& path, std::span<const BeadMaterial> materials,
                  std::vector<Finding>& findings) {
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
  findings.push_back({{},
                      fmt::format("the model has no strength for {:.2g}% of the plastic, which counts as "
                                  "void; first on line {} of the G-code",
                                  100 * lost / total, path.beads[first].line)});
}

/// Refuses a stated force that no load case applies.
void require_stated_load(double stated, const std::vector<double>& loads) {
  // A chosen relative tolerance: it admits a rounded value, and catches a wrong unit or a load per node.
  constexpr double kTolerance = 0.02;
  const auto agrees = [&](double load) { return std::abs(load / stated - 1) <= kTolerance; };
  if (!is_known(stated) || std::ranges::any_of(loads, agrees)) return;
  std::vector<std::string> applied;
  applied.reserve(loads.size());
  for (const double load : loads) applied.push_back(is_known(load) ? format_number(load) + " N" : "no force");
  throw ParameterError(
      "load",
      fmt::format("is {} N, and the deck applies {}", format_number(stated), join(applied, ", then ")),
      "Correct the deck, or leave the option out");
}

FieldCheck check_by(const PrintedPart& part, std::unique_ptr<Criterion> BeadMaterial::*criterion) {
  return {*(part.main_material().*criterion), [&part, criterion](std::size_t cell, const Stress& stress) {
            return part.judge(cell, stress, criterion);
          }};
}

const LoadStep* step_named(const FeModel& model, const std::string& name) {
  const auto step = std::ranges::find(model.steps, name, &LoadStep::name);
  return step == model.steps.end() ? nullptr : &*step;
}

}  // namespace

MappedPart map_part(const Toolpath& path, const CardSource& source, const FeModel& model,
                    const MappingOptions& options) {
  require_solid_cells(model);
  if (options.placement.build_direction)
    require_direction(*options.placement.build_direction, "build_direction");
  require_within(options.coupon_layer_time, kPossibleLayerTime, Dimension::time, "coupon_layer_time", {});
  if (path.classes.empty())
    throw InputError({path.summary.source}, "the toolpath is not prepared",
                     "Make it with prepare_toolpath()");
  std::vector<BeadMaterial> materials =
      bead_materials(path, source, options.strengths.basis, *options.strengths.criterion);
  std::vector<Finding> findings = path.summary.findings;
  std::ranges::copy(model.findings, std::back_inserter(findings));
  report_voids(path, materials, findings);
  const Setting& setting = path.classes[path.main_class()].setting;
  const LayerBond bond(source, options.coupon_layer_time);
  if (!bond.knows_polymer())
    findings.push_back(
        {{}, "the library lacks the card's polymer, so slow layers are taken to bond as the coupons' did"});
  MappedPart mapped{
      .part =
          {path, std::move(materials), model.mesh, options.placement, bond, {model.name}, options.progress},
      .setting = setting,
      .glass_transition = source.polymer_at(setting).glass_transition,
      .beads = path.beads.size(),
      .findings = std::move(findings)};
  for (std::size_t cell = 0; cell < model.mesh.cell_count(); ++cell) {
    mapped.least_healing = std::min<double>(mapped.least_healing, mapped.part.element(cell).healing);
    mapped.not_solid += mapped.part.element(cell).strength_factor < 1 ? 1 : 0;
    mapped.extrapolated += mapped.part.is_extrapolated(cell) ? 1 : 0;
  }
  return mapped;
}

PartCheck check_part(const MappedPart& mapped, const FeModel& model, const PartSolver& solver,
                     const PartCheckOptions& options) {
  const PrintedPart& part = mapped.part;
  if (model.steps.empty()) throw InputError({model.name}, "the model has no load step", "Add a static step");
  if (model.mesh.cell_count() != part.mesh().cell_count())
    throw InputError({model.name}, "the part was mapped onto another mesh", "Give the model that was mapped");
  require_megapascals(model);
  require_valid_loads(model);
  std::vector<Finding> findings = mapped.findings;
  report_heat(model, mapped.glass_transition, findings);

  FieldCheck allowable = check_by(part, &BeadMaterial::allowable);
  std::optional<FieldCheck> mean;
  if (part.main_material().mean)
    mean = check_by(part, &BeadMaterial::mean);
  else
    findings.push_back({{}, "the card has no best estimates, so no breaking load is predicted"});
  std::vector<double> loads;
  const MeshTopology topology(model.mesh);
  const auto density_of = [&](std::size_t cell) { return part.density(cell) / kTonnePerCubicMillimetre; };
  const auto add = [&](LoadCase&& load_case) {
    allowable.add(load_case);
    if (mean) mean->add(load_case);
    const LoadStep* step = step_named(model, load_case.name);
    loads.push_back(step == nullptr
                        ? kMissing
                        : applied_load(topology, model, step->loads, load_case.reactions, density_of));
  };
  const auto factor_of_interest = [&] {
    // A wrong load is refused before the wait for buckling.
    require_stated_load(options.load, loads);
    if (mean) return breaking_factor(part, *mean, {}).mean;
    return 1 / std::ranges::max(allowable.cases(), {}, &CaseSummary::failure_index).failure_index;
  };
  const SolveSummary solved =
      solver.solve(model, part, {options.buckling, factor_of_interest, options.progress}, add);
  require_stated_load(options.load, loads);
  std::ranges::copy(solved.findings, std::back_inserter(findings));

  allowable.close();
  Assessment assessment =
      assess(allowable, solved.buckling, std::move(findings), options.min_reserve, model.name);
  if (!mean) return {std::move(allowable), std::move(assessment), std::nullopt, std::move(loads)};
  const BreakingFactor breaking = breaking_factor(part, *mean, solved.buckling);
  const LoadStep* step = step_named(model, mean->case_names().at(breaking.load_case));
  const double load =
      step != nullptr && model.is_thermal(step->loads) ? kMissing : loads.at(breaking.load_case);
  return {std::move(allowable), std::move(assessment), mean->card(), std::move(loads), breaking, load};
}

}  // namespace beadwise
