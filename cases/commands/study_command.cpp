#include <fmt/core.h>

#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/arguments/search_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/explanation_report.hpp"
#include "cases/reports/study_report.hpp"
#include "cases/reports/summaries.hpp"

namespace beadwise {
namespace {

HoldOut hold_out_of(const Arguments& arguments, const Model& model) {
  const std::string name = fold(arguments["hold_out"].text());
  if (name == "settings") return {HoldOut::Kind::settings, arguments["folds"].count()};
  if (name == "random") return {HoldOut::Kind::random};
  return {.kind = HoldOut::Kind::levels, .factor = &arguments.pick("hold_out", model.space.factors())};
}

std::string split_text(const HoldOut& hold_out) {
  if (hold_out.kind == HoldOut::Kind::settings) return "whole settings";
  if (hold_out.kind == HoldOut::Kind::levels) return "each " + fold(hold_out.factor->name);
  return "a random fifth of each angle (replicates on both sides flatter these scores)";
}

Report run(const Arguments& arguments, Session& session) {
  const SearchOptions regressors = search_options(arguments);
  const CouponFit fit = fit_of(arguments, session);
  const HoldOut hold_out = hold_out_of(arguments, fit.model);
  const Study study = study_coupons(fit, {hold_out, regressors, session.progress});

  const CouponTable& table = fit.table;
  StudyOutput output{session.files, arguments.path("output")};
  output.report.text = fmt::format("Studied {} at {} in {}\n{}", count_of(table.coupons.size(), "coupon"),
                                   count_of(fit.model.record.settings, "setting"), one_line(table.source),
                                   findings_text(table.findings));
  output.report.json.set("findings", findings_node(table.findings));
  add_scores(study.held_out, table, split_text(hold_out), output);
  add_learning_curves(study, output);
  add_statistics(study, table, output);
  deliver_explanations(study.explanations, output.folder, session.files, output.report);
  return output.report;
}

}  // namespace

Command study_command() {
  const std::vector<Parameter> parameters{
      result_folder_parameter("folder for the tables and plots"),
      {.name = "hold_out",
       .help = "the coupons to hold out: whole settings; random, for the published study's 20%; "
               "or each level of a factor such as nozzle",
       .default_value = "settings"},
      {.name = "folds",
       .kind = Parameter::Kind::count,
       .help = "the number of folds, when whole settings are held out",
       .default_value = "5",
       .possible = {2, 100}}};
  return {"study",
          "Score every model on held-out coupons, with statistics and plots",
          "It takes the same table as `fit`. Screening, calibration and tuning are repeated inside each\n"
          "fold. It also writes correlations, ANOVA, response surfaces, learning curves and Shapley\n"
          "values.\n\n"
          "Example:\n"
          "  beadwise study coupons.csv --material abs --hold-out nozzle -o study",
          parameters + coupon_parameters() + search_parameters("a regressor to score", "all"),
          "study",
          run};
}

}  // namespace beadwise
