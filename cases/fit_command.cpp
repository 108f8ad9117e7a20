#include <fmt/core.h>

#include "cases/commands.hpp"
#include "cases/process_inputs.hpp"
#include "cases/search_inputs.hpp"
#include "cases/session.hpp"
#include "cases/summaries.hpp"
#include "core/json_text.hpp"
#include "learn/model_file.hpp"
#include "learn/validation.hpp"

namespace beadwise {
namespace {

std::string constants_text(const Model& model, bool brief) {
  std::vector<std::vector<std::string>> rows{{"", "constant", "value", "± std. error", "prior", ""}};
  std::vector<std::string> undetermined;
  for (const ResponseInfo& response : kResponses) {
    if (!model.predicts(response.value)) continue;
    for (std::size_t i = 0; i < model.estimates[response.value].size(); ++i) {
      const Constant& constant = model.physics.constants(response.value)[i];
      const Estimate& estimate = model.estimates[response.value][i];
      rows.push_back({i == 0 ? std::string(response.name) : "", constant.name,
                      format_quantity(estimate.value, constant.dimension, 3),
                      format_number(estimate.standard_error / describe(constant.dimension).unit.scale, 2),
                      format_number(customary(constant.prior, constant.dimension), 3),
                      estimate.determined ? "" : "not determined"});
      if (!estimate.determined) undetermined.push_back(constant.name);
    }
  }
  if (!brief)
    return "\n" + align_columns(rows) +
           paragraph("Not determined: the data say less than the prior, or push it to a bound.");
  const std::size_t count = rows.size() - 1;
  return paragraph(
      fmt::format("The data determine {} of {} constants; all are in the model with standard errors.{}",
                  count - undetermined.size(), count,
                  undetermined.empty() ? "" : " Not determined: " + join(undetermined) + "."));
}

/// Returns what was chosen, in words.
std::string add_regressions(Model& model, const CouponTable& table, const SearchOptions& search,
                            bool on_physics) {
  std::string text;
  for (const Response response : kStudiedResponses) {
    if (search.kinds.empty() || !model.predicts(response)) continue;
    const RegressionData data(model, table.coupons, response);
    model.regressions[response] = best_of(search_regressions(model, data, response, on_physics, search));
    const Candidate& chosen = model.regressions[response]->pipeline->candidate();
    const std::size_t most = chosen.kind->most_rows;
    text += paragraph(fmt::format(
        "{}: {}{}{}", describe(response).name, on_physics ? "physics + " : "", chosen.text(),
        data.measured.size() > most ? fmt::format(", on an even sample of {} coupons", most) : ""));
  }
  return text;
}

Report run(const Arguments& arguments, Session& session) {
  const SearchOptions search = search_options(arguments);
  if (search.kinds.empty() && arguments.flag("no_physics"))
    arguments["no_physics"].refuse("needs a regressor", "Choose one with --regressor");
  CouponFit fit = fit_coupons(arguments, session);
  const auto fitted = std::make_shared<Model>(std::move(fit.model));
  const std::string regressions = add_regressions(*fitted, fit.table, search, !arguments.flag("no_physics"));
  session.model = fitted;
  session.exhibits.coupons = std::make_shared<CouponTable>(std::move(fit.table));
  const Model& model = *fitted;
  session.files.write(arguments.path("output"), to_json(to_node(model)));

  const FitRecord& record = model.record;
  Report report{fmt::format("Fitted {} to {} of {} ({}, {}) in {}\n", one_line(model.physics.polymer().name),
                            record.coupons, count_of(record.rows, "row"),
                            count_of(record.settings, "setting"), count_of(record.prints, "print"),
                            one_line(record.source))};
  report.text += findings_text(record.findings, "the model file lists all") +
                 constants_text(model, session.in_deck) + regressions;
  report.json = Node::table({{"input", to_node(record)}, {"constants", constants_node(model)}});
  return report;
}

}  // namespace

Command fit_command() {
  std::vector<Parameter> parameters =
      std::vector{output_parameter("model file to write (.json)")} + coupon_parameters() +
      search_parameters("a regressor in place of the default residual; of several, the best is kept");
  parameters.push_back(
      {"no_physics", Parameter::Kind::flag, "let the regressor learn the responses themselves"});
  return {"fit",
          "Calibrate the physics to a table of coupons, and learn what it misses",
          "The table needs a strength, a modulus or a force. It may have layer_height, nozzle, speed, angle, "
          "bead_width,\n"
          "temperature, infill, build_orientation, material, pattern, printer, batch, filament_speed, print, "
          "n and SD.\n"
          "Headers carry their units, like \"Print Speed [mm/min]\".\n\n"
          "Example:\n  beadwise fit coupons.csv --material abs --column strength=\"Rm [MPa]\" -o model.json",
          parameters,
          "model.json",
          run};
}

}  // namespace beadwise
