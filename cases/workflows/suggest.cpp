#include "cases/workflows/suggest.hpp"

#include "cases/workflows/predict.hpp"
#include "cases/workflows/setting_grid.hpp"

namespace beadwise {
namespace {

/// Levels that span the tested range of each setting. A model without coupons gets usual desktop settings.
std::vector<Levels> default_levels(const Model& model) {
  std::vector<Levels> levels{{"layer_height", {"0.1 mm", "0.2 mm", "0.3 mm"}},
                             {"nozzle", {"0.4 mm"}},
                             {"speed", {"20 mm/s", "40 mm/s", "60 mm/s"}}};
  if (model.record.coupons > 0) {
    for (Levels& level : levels) level = tested_levels(model, level.name, 3);
  }
  if (model.space.states_angle()) levels.push_back({"angle", {"0°", "90°"}});
  for (const std::string& name : model.space.needed()) {
    if (std::ranges::count(levels, name, &Levels::name) == 0) levels.push_back(tested_levels(model, name, 2));
  }
  if (model.temperatures.is_factor) levels.push_back(tested_levels(model, "temperature", 3));
  return levels;
}

std::vector<Levels> levels_with(const std::vector<Levels>& given, const Model& model) {
  std::vector<Levels> levels = default_levels(model);
  for (const Levels& replacement : given) {
    std::erase_if(levels, [&](const Levels& level) { return level.name == replacement.name; });
    levels.push_back(replacement);
  }
  return levels;
}

}  // namespace

Model model_without_coupons(const Polymer& polymer, const Printer& printer) {
  require_possible(polymer);
  require_possible(printer);
  Model model{ProcessModel(polymer, printer)};
  model.temperatures = {polymer.print_temperature, {polymer.print_temperature, polymer.print_temperature}};
  return model;
}

TestPlan suggest_tests(Model model, const SuggestOptions& options) {
  if (options.candidates.size() > kMostCandidates)
    throw ParameterError("candidates", "has over 2000 settings", "Give a sample of them");
  std::vector<Finding> ignored;
  TestPlan plan{options.candidates.empty()
                    ? setting_grid(model, levels_with(options.levels, model), kMostCandidates)
                    : checked_settings(model, options.candidates, "candidates", ignored)};
  if (model.record.coupons == 0) {
    model.temperatures.is_factor = std::ranges::any_of(plan.candidates, [&](const Setting& candidate) {
      return std::abs(candidate.temperature - plan.candidates[0].temperature) > 0;
    });
  }
  const std::vector<Suggestion> steps = suggest(model, plan.candidates, options.count);
  plan.uncertainty = steps[0].uncertainty;
  plan.suggestions.assign(steps.begin() + 1, steps.end());
  return plan;
}

}  // namespace beadwise
