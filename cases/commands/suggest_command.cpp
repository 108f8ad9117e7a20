#include <fmt/core.h>

#include "cases/commands/arguments/level_inputs.hpp"
#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/workflows/suggest.hpp"
#include "io/tables/records.hpp"

namespace beadwise {
namespace {

/// A setting as a record whose keys `predict` and `fit` read as headers.
Node setting_record(const Model& model, const Setting& setting, bool with_orientation) {
  Node record = Node::table();
  for (const auto& key : setting_keys()) {
    const std::string_view symbol = describe(key.dimension).symbol;
    if (std::ranges::count(model.space.unstated(), key.name) == 0 || key.member != &Setting::angle)
      record.set(symbol.empty() ? std::string(key.name) : fmt::format("{} [{}]", key.name, symbol),
                 customary(setting.*key.member, key.dimension));
  }
  if (with_orientation) record.set(kBuildOrientation, setting.upright ? "upright" : "flat");
  for (const TraitAxis& axis : model.space.axes()) {
    const Trait* trait = setting.trait(axis.name);
    if (axis.name != kFamilyTrait) record.set(axis.name, trait != nullptr ? trait->text : "");
  }
  return record;
}

std::vector<std::string> level_names(const Model& model) {
  std::vector<std::string> names = names_in(setting_keys());
  std::ranges::copy(names_in(model.space.axes()), std::back_inserter(names));
  names.emplace_back(kBuildOrientation);
  return names;
}

Report run(const Arguments& arguments, Session& session) {
  const Model model = arguments.has("model") || session.model
                          ? session.model_for(arguments, "model")
                          : model_without_coupons(polymer_of(arguments, session), printer_of(arguments));
  std::vector<Finding> findings;
  SuggestOptions options{arguments["count"].count()};
  if (arguments.has("candidates")) {
    options.candidates =
        read_settings(arguments.path("candidates"), arguments, model, kMostCandidates, findings).rows;
  } else {
    options.levels = given_levels(arguments, level_names(model));
  }
  const TestPlan plan = suggest_tests(model, options);

  const bool any_upright = std::ranges::any_of(plan.candidates, &Setting::upright);
  Node list = Node::list();
  for (const Suggestion& suggestion : plan.suggestions) {
    Node record = setting_record(model, plan.candidates[suggestion.candidate], any_upright);
    record.set("doubt_left_MPa", suggestion.uncertainty / kMegapascal);
    list.push(record);
  }
  if (arguments.has("output")) session.files.write(arguments.path("output"), records_csv(list));
  return {fmt::format("Print these next, out of {}. The uncertainty of their mean strength is now {}.\n{}{}",
                      count_of(plan.candidates.size(), "setting"),
                      format_quantity(plan.uncertainty, Dimension::stress, 3), records_text(list, 100),
                      findings_text(findings)),
          Node::table({{"doubt_MPa", plan.uncertainty / kMegapascal},
                       {"settings", list},
                       {"findings", findings_node(findings)}})};
}

}  // namespace

Command suggest_command() {
  using enum Parameter::Kind;
  Parameter model = model_parameter();
  model.accepts.clear();
  return {"suggest",
          "Choose the next settings to print, or a plan to start with",
          "Each suggestion is the setting that most lowers the uncertainty over all candidates, given\n"
          "the suggestions before it. The candidates are all combinations of the levels, which span the\n"
          "tested range unless given. Without a model, give --material.\n\n"
          "Examples:\n"
          "  beadwise suggest model.json --count 6\n"
          "  beadwise suggest --material petg --levels nozzle=0.4mm,0.6mm -o plan.csv",
          std::vector<Parameter>{
              model,
              material_parameter(),
              {"output", output, "table to write (.csv)"},
              {.name = "count",
               .kind = count,
               .help = "the number of settings to suggest",
               .default_value = "8",
               .possible = {1, 200}},
              levels_parameter(),
              {"candidates", input, "a table of settings to choose from, in place of levels"}} +
              table_parameters() + printer_parameters(),
          "suggestions.csv",
          run};
}

}  // namespace beadwise
