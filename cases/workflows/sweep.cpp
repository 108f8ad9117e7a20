#include "cases/workflows/sweep.hpp"

#include <set>

#include "envelope/check/field_check.hpp"
#include "materials/layup.hpp"

namespace beadwise {
namespace {

Card card_at(const CardSource& source, const Setting& setting, std::optional<Basis> basis) {
  if (source.model == nullptr || source.measured.is_empty() || source.measured_at)
    return source.card(setting, basis);
  CardSource placed = source;
  placed.measured_at = usual_setting(
      *source.model, {.temperature = source.model->temperatures.usual, .traits = setting.traits});
  return placed.card(setting, basis);
}

SweptEnvelope envelope_at(const Sweep& sweep, const SweptModel& swept, const Setting& setting,
                          const CriterionKind& kind) {
  if (setting.upright)
    throw InputError({}, "a sweep has one build direction", "Leave the upright setting out");
  SweptEnvelope result{card_at(swept.source, setting, sweep.basis)};
  result.card.criterion = kind.name;
  const auto criterion = kind.make(result.card);
  if (sweep.divisions > 0) result.surface = envelope_surface(*criterion, {0, 1, 3}, sweep.divisions);
  const Model* model = swept.source.model;
  result.force =
      model == nullptr
          ? kMissing
          : model->predict(Response::force, model->operate(model->complete_solid(setting).setting)).value;
  result.off_axis_strength = 1 / criterion->index(off_axis_pull(setting.angle));
  if (sweep.loads.empty()) return result;
  if (is_known(layup_angle(setting)))
    throw InputError({}, "a layup's card cannot be checked at one raster angle",
                     "Leave the layup out, and use `check` with " + parameter("raster"));
  if (!sweep.build_direction && std::abs(setting.angle) > 0)
    throw MissingParameter("build_direction", "raster angles turn about it");
  const std::vector<Matrix6d> layers =
      sweep.build_direction ? layer_maps(result.card, *sweep.build_direction, {&setting.angle, 1})
                            : std::vector<Matrix6d>();
  for (const SweptLoad& load : sweep.loads) {
    if (result.verdicts.emplace_back(worst_verdict(*criterion, layers, load.stresses)).index == 0)
      refuse_zero_stresses({load.name});
  }
  return result;
}

}  // namespace

SweepCase sweep_case(const Sweep& sweep, std::size_t index) {
  if (index >= sweep.size()) throw std::out_of_range("the sweep has no such case");
  if (sweep.build_direction) require_direction(*sweep.build_direction, "build_direction");
  const std::size_t combination = index / sweep.criteria.size();
  const std::size_t row = combination / sweep.levels.size();
  const BaseSetting& base = sweep.bases[row % sweep.bases.size()];
  SweepCase result{.model = &sweep.models[row / sweep.bases.size()],
                   .criterion = sweep.criteria[index % sweep.criteria.size()],
                   .setting = sweep.levels.at(combination % sweep.levels.size(), base.setting),
                   .base_problem = base.problem};
  try {
    if (!base.problem) result.envelope = envelope_at(sweep, *result.model, result.setting, *result.criterion);
  } catch (const InputError& error) {
    result.error = error;
  }
  return result;
}

std::vector<std::string> factors_of(std::span<const SweptModel> models) {
  std::set<std::string> names;
  for (const SweptModel& swept : models) {
    if (swept.source.model == nullptr) continue;
    for (const TraitAxis& axis : swept.source.model->space.axes()) names.insert(axis.name);
  }
  names.erase(std::string(kFamilyTrait));
  return {names.begin(), names.end()};
}

}  // namespace beadwise
