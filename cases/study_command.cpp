#include <fmt/core.h>

#include <algorithm>

#include "cases/commands.hpp"
#include "cases/explanation_files.hpp"
#include "cases/process_inputs.hpp"
#include "cases/search_inputs.hpp"
#include "cases/study.hpp"
#include "cases/summaries.hpp"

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
  const Folds folds =
      random ? hold_out_at_random(coupons, search.seed)
             : hold_out_levels(study.model, coupons, arguments.pick("hold_out", study.model.space.factors()));
  const auto varies = [&](const auto& entry) {
    return std::ranges::count(entry.second.factors.list,
                              &arguments.pick("hold_out", study.model.space.factors())) > 0;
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
  Indices lines;
  const Explanations explanations = explain_coupons(study.model, study.table.coupons, 100, lines);
  deliver_explanations(explanations, lines, study.folder, study.session, study.report);
}

Report run(const Arguments& arguments, Session& session) {
  const SearchOptions search = search_options(arguments);
  const auto [table, model] = fit_coupons(arguments, session);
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
  return study.report;
}

}  // namespace

Command study_command() {
  const std::vector<Parameter> parameters{
      result_folder_parameter("folder for the tables and plots"),
      {.name = "hold_out",
       .help = "settings; random, for the published study's 20%; or a factor such as nozzle, level by level",
       .default_value = "settings"},
      {.name = "folds",
       .kind = Parameter::Kind::count,
       .help = "when holding out settings",
       .default_value = "5",
       .possible = {2, 100}}};
  return {"study",
          "Score every model on held-out coupons, with statistics and plots",
          "It takes the table of `fit`. Screening, calibration and tuning are repeated inside each fold. It "
          "also writes\n"
          "correlations, ANOVA, response surfaces, learning curves and Shapley values.\n\n"
          "Example:\n  beadwise study coupons.csv --material abs --hold-out nozzle -o study",
          parameters + coupon_parameters() + search_parameters("a regressor to score", "all"),
          "study",
          run};
}

}  // namespace beadwise
