#include <fmt/core.h>

#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/arguments/search_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/explanation_report.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/workflows/predict.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kMostSettings = 10'000;

Report run(const Arguments& arguments, Session& session) {
  const Model& model = session.model_for(arguments, "model");
  std::vector<Finding> findings;
  const ListedSettings settings =
      read_settings(arguments.path("settings"), arguments, model, kMostSettings, findings);
  std::vector<Setting> background;
  if (arguments.has("background"))
    background = read_settings(arguments.path("background"), arguments, model, kMostSettings, findings).rows;
  const ShapleyOptions options{arguments.has("orders") ? arguments["orders"].count() : 0,
                               arguments["seed"].count(), session.progress_if_slow()};
  Explanations explanations = explain_settings(model, settings.rows, background, options);
  explanations.lines = settings.lines;
  Report report{
      fmt::format("Explained {} against {}\n{}", count_of(settings.rows.size(), "setting"),
                  std::min((background.empty() ? settings.rows : background).size(), kMostBackground),
                  findings_text(findings))};
  deliver_explanations(explanations, arguments.path("output"), session.files, report);
  report.json.set("findings", findings_node(findings));
  return report;
}

}  // namespace

Command explain_command() {
  using enum Parameter::Kind;
  return {"explain",
          "Share out each prediction among the settings, by Shapley values",
          "The Shapley values of a row add up to its prediction minus the mean prediction over the\n"
          "background. Each value is split into the parts from the physics and from the residual.\n\n"
          "Example:\n"
          "  beadwise explain model.json settings.csv --background coupons.csv -o results",
          std::vector<Parameter>{
              model_parameter(),
              {"settings", input, "table with a row for each setting", Parameter::Use::operand},
              result_folder_parameter("folder for shapley.csv and the plots"),
              {"background", input,
               "table of settings to compare with, of which 100 are used; SETTINGS unless given"},
              {.name = "orders",
               .kind = count,
               .help = "the number of orders of the factors to sample; all unless given",
               .possible = {2, 100'000}},
              seed_parameter()} +
              table_parameters(),
          "explanation",
          run};
}

}  // namespace beadwise
