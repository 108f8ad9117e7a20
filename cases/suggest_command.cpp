#include <fmt/core.h>

#include "cases/commands.hpp"
#include "cases/process_inputs.hpp"
#include "cases/setting_grid.hpp"
#include "cases/summaries.hpp"
#include "core/records.hpp"
#include "learn/suggestion.hpp"

namespace beadwise {
namespace {

/// Without levels of its own, a setting takes the ends and the middle of what was tested, or usual ones.
std::vector<Levels> default_levels(const Model& model) {
  std::vector<Levels> levels{{"layer_height", {"0.1 mm", "0.2 mm", "0.3 mm"}},
                             {"nozzle", {"0.4 mm"}},
                             {"speed", {"20 mm/s", "40 mm/s", "60 mm/s"}}};
  if (model.record.coupons > 0) {
    for (Levels& own : levels) own = tested_levels(model, own.name, 3);
  }
  if (model.space.states_angle()) levels.push_back({"angle", {"0°", "90°"}});
  for (const std::string& name : model.space.needed()) {
    if (std::ranges::count(levels, name, &Levels::name) == 0) levels.push_back(tested_levels(model, name, 2));
  }
  if (model.temperatures.is_factor) levels.push_back(tested_levels(model, "temperature", 3));
  return levels;
}

Model model_without_coupons(const Arguments& arguments, const Session& session) {
  Model model{ProcessModel(polymer_of(arguments, session), printer_of(arguments))};
  const double usual = model.physics.polymer().print_temperature;
  model.temperatures = {usual, {usual, usual}};
  return model;
}

Report run(const Arguments& arguments, Session& session) {
  Model model = arguments.has("model") || session.model ? session.model_for(arguments, "model")
                                                        : model_without_coupons(arguments, session);
  std::vector<Finding> findings;
  const std::vector<Setting> candidates =
      arguments.has("candidates")
          ? read_settings(arguments.path("candidates"), arguments, model, kMostCandidates, findings).rows
          : setting_grid(model, with_given_levels(default_levels(model), arguments, model), kMostCandidates);
  if (model.record.coupons == 0)
    model.temperatures.is_factor = std::ranges::any_of(candidates, [&](const Setting& own) {
      return std::abs(own.temperature - candidates[0].temperature) > 0;
    });
  const std::vector<Suggestion> plan = suggest(model, candidates, arguments["count"].count());
  const bool any_upright = std::ranges::any_of(candidates, &Setting::upright);
  Node list = Node::list();
  for (const Suggestion& suggestion : std::span(plan).subspan(1)) {
    Node record = setting_record(model, candidates[suggestion.candidate], any_upright);
    record.set("doubt_left_MPa", suggestion.doubt / kMegapascal);
    list.push(record);
  }
  if (arguments.has("output")) session.files.write(arguments.path("output"), records_csv(list));
  return {fmt::format("Print these next, out of {}. The doubt about their mean strength is now {}.\n{}{}",
                      count_of(candidates.size(), "setting"),
                      format_quantity(plan[0].doubt, Dimension::stress, 3), records_text(list, 100),
                      findings_text(findings)),
          Node::table({{"doubt_MPa", plan[0].doubt / kMegapascal},
                       {"settings", list},
                       {"findings", findings_node(findings)}})};
}

}  // namespace

Command suggest_command() {
  using enum Parameter::Kind;
  return {"suggest",
          "Choose the next settings to print, or a plan to start with",
          "Each suggestion is the one that most lowers the doubt over all candidates, given those before it. "
          "Candidates are\n"
          "all combinations of the levels, which span what was tested unless given. Without a model, give "
          "--material.\n\n"
          "Examples:\n  beadwise suggest model.json --count 6\n  beadwise suggest --material petg --levels "
          "nozzle=0.4mm,0.6mm -o plan.csv",
          std::vector<Parameter>{
              model_parameter(),
              material_parameter(),
              {"output", output, "table to write (.csv)"},
              {.name = "count",
               .kind = count,
               .help = "of settings to suggest",
               .default_value = "8",
               .possible = {1, 200}},
              levels_parameter(),
              {"candidates", input, "a table of settings to choose from, in place of levels"}} +
              table_parameters() + printer_parameters(),
          "suggestions.csv",
          run};
}

}  // namespace beadwise
