#include <fmt/core.h>

#include <algorithm>

#include "cases/commands.hpp"
#include "cases/explanation_files.hpp"
#include "cases/process_inputs.hpp"
#include "cases/search_inputs.hpp"
#include "cases/study.hpp"
#include "cases/summaries.hpp"
#include "learn/model_fit.hpp"

namespace beadwise {
namespace {

void add_validation(Study& study, const Arguments& arguments, const SearchOptions& search) {
  const std::string split = fold(arguments["hold_out"].text());
  const std::vector<Coupon>& coupons = study.table.coupons;
  if (split == "settings") {
    const Folds folds = hold_out_settings(coupons, arguments["folds"].count(), search.seed);
    if (folds.size() > 1) return add_scores(study, folds, "whole settings", search);
    study.report.text += "\n" + paragraph("There are no held-out scores, as the table has only one setting.");
    return;
  }
  const bool random = split == "random";
  const Folds folds = random
                          ? hold_out_at_random(coupons, search.seed)
                          : hold_out_levels(study.model, coupons, arguments.pick("hold_out", all_factors()));
  const auto varies = [&](const auto& entry) {
    return std::ranges::count(entry.second.factors.list, &arguments.pick("hold_out", all_factors())) > 0;
  };
  if (folds[0].empty() || folds[0].size() == coupons.size() ||
      (!random && std::ranges::none_of(study.responses, varies))) {
    arguments["hold_out"].refuse(
        random ? "needs three or more coupons" : "needs two or more levels of " + split,
        "Hold out settings instead");
  }
  add_scores(study, folds,
             random ? "a random fifth of each angle (replicates on both sides flatter these scores)"
                    : "each " + split,
             search);
}

void add_shapley_values(Study& study) {
  constexpr std::size_t kExplained = 100;
  constexpr std::size_t kBackground = 40;
  std::vector<Setting> settings;
  Indices lines;
  for (const Coupon& coupon :
       select(study.table.coupons, even_sample(study.table.coupons.size(), kExplained))) {
    settings.push_back(coupon.setting);
    if (!study.model.temperatures.is_factor) settings.back().temperature = kMissing;
    lines.push_back(coupon.line);
  }
  const Explanations explanations =
      explain(study.model, settings, select(settings, even_sample(settings.size(), kBackground)));
  deliver_explanations(explanations, lines, study.folder, study.session, study.report);
}

/// Which plots a study has depends on its table.
void retire_earlier_plots(const Study& study) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(study.folder, ignored)) {
    const std::string name = entry.path().filename().string();
    for (const Response response : kStudiedResponses) {
      if (name.ends_with(fmt::format("_{}.svg", describe(response).name)) && !name.starts_with("laminate"))
        study.session.files.retire(study.folder / name);
    }
  }
}

Report run(const Arguments& arguments, Session& session) {
  const SearchOptions search = search_options(arguments);
  CouponTable table = read_coupons(arguments.path("coupons"), table_options(arguments));
  const Model model = fit_model(table, polymer_of(arguments), printer_of(arguments));
  Study study{table, model, session, arguments.path("output")};
  study.report.text = fmt::format("Studied {} at {} in {}\n{}", count_of(table.coupons.size(), "coupon"),
                                  count_of(model.record.settings, "setting"), one_line(table.source),
                                  findings_text(table.findings));
  study.report.json.set("findings", findings_node(table.findings));
  for (const Response response : kStudiedResponses) {
    if (model.predicts(response))
      study.responses.emplace_back(response, RegressionData(model, table.coupons, response));
  }
  add_validation(study, arguments, search);
  add_learning_curves(study, search);
  add_statistics(study);
  add_shapley_values(study);
  retire_earlier_plots(study);
  return study.report;
}

}  // namespace

Command study_command() {
  std::vector<std::string> splits{"settings", "random"};
  for (const Factor& factor : all_factors()) splits.emplace_back(factor.name);
  std::vector<Parameter> parameters{
      {"coupons", Parameter::Kind::input, "table with a row for each coupon", Parameter::Use::operand},
      material_parameter(),
      output_parameter("folder for the tables and plots"),
      Parameter::choice("hold_out", splits,
                        "whole settings, a random 20% as in the published study, or each level of a factor"),
      {.name = "folds",
       .kind = Parameter::Kind::count,
       .help = "when holding out settings",
       .default_value = "5",
       .possible = {2, 100}},
      columns_parameter(),
      decimal_parameter()};
  for (Parameter& parameter : search_parameters("a regressor to score", "all"))
    parameters.push_back(std::move(parameter));
  for (Parameter& parameter : printer_parameters()) parameters.push_back(std::move(parameter));
  return {"study",
          "Score every model on held-out coupons, with statistics and plots",
          "It takes the table of `fit`. Screening, calibration and tuning are repeated inside each fold. It "
          "also writes\n"
          "correlations, ANOVA, response surfaces, learning curves and Shapley values.\n\n"
          "Example:\n  beadwise study coupons.csv --material abs --hold-out nozzle -o study",
          parameters,
          "study",
          run};
}

}  // namespace beadwise
