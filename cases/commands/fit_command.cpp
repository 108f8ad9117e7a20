#include <fmt/core.h>

#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/arguments/search_inputs.hpp"
#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "io/json_text.hpp"
#include "learn/model/coupon_groups.hpp"
#include "learn/model/model_file.hpp"
#include "learn/statistics/validation.hpp"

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

std::string other_tests_text(const Model& model) {
  std::vector<std::string> names;
  for (const Property strength : kStrengths) {
    if (const auto settings = std::ranges::count(model.tested, strength, &TestedStrength::strength);
        settings > 0)
      names.push_back(fmt::format("{} at {}", describe(strength).name,
                                  count_of(static_cast<std::size_t>(settings), "setting")));
  }
  return names.empty() ? "" : paragraph("The rows of other tests than tension give " + join(names) + ".");
}

/// A line for each response that names the regressor chosen for it.
std::string regressions_text(const Model& model, const CouponTable& table) {
  std::string text;
  for (const Response response : kStudiedResponses) {
    const std::optional<Regression>& regression = model.regressions[response];
    if (!regression) continue;
    const Candidate& chosen = regression->pipeline->candidate();
    const std::size_t most = chosen.kind->most_rows;
    const auto rows = std::ranges::count_if(table.coupons, [&](const Coupon& coupon) {
      return is_known(measured(coupon, response, model.physics));
    });
    text += paragraph(fmt::format(
        "{}: {}{}{}", describe(response).name, regression->on_physics ? "physics + " : "", chosen.text(),
        std::cmp_greater(rows, most) ? fmt::format(", on an even sample of {} coupons", most) : ""));
  }
  return text;
}

Report run(const Arguments& arguments, Session& session) {
  CouponFit fit =
      fit_of(arguments, session,
             {.regressors = search_options(arguments), .on_physics = !arguments.flag("no_physics")});
  const std::string regressions = regressions_text(fit.model, fit.table);
  const auto fitted = std::make_shared<Model>(std::move(fit.model));
  session.model = fitted;
  session.exhibits.coupons = std::make_shared<CouponTable>(std::move(fit.table));
  const Model& model = *fitted;
  session.files.write(arguments.path("output"), to_json(to_node(model)));

  const FitRecord& record = model.record;
  Report report{fmt::format("Fitted {} to {} of {} ({}, {}) in {}\n", one_line(model.physics.polymer().name),
                            record.coupons, count_of(record.rows, "row"),
                            count_of(record.settings, "setting"), count_of(record.prints, "print"),
                            one_line(record.source))};
  report.text += other_tests_text(model) + findings_text(record.findings, "the model file lists all") +
                 constants_text(model, session.in_deck) + regressions;
  report.json = Node::table({{"input", to_node(record)}, {"constants", constants_node(model)}});
  return report;
}

}  // namespace

Command fit_command() {
  std::vector<Parameter> parameters =
      std::vector{output_parameter("model file to write (.json)")} + coupon_parameters() +
      search_parameters("a regressor in place of the default residual; of several, the best is kept");
  parameters.push_back({"no_physics", Parameter::Kind::flag,
                        "fit the regressor to the responses, not to what the physics misses"});
  return {"fit",
          "Calibrate the physics to a table of coupons, and learn what it misses",
          "The table needs a strength, a modulus or a force. It may have the columns layer_height,\n"
          "nozzle, speed, angle, bead_width, temperature, infill, build_orientation, material, pattern,\n"
          "printer, batch, filament_speed, print, test_type, n and SD. Headers carry their units, like\n"
          "\"Print Speed [mm/min]\".\n\n"
          "Example:\n"
          "  beadwise fit coupons.csv --material abs --column strength=\"Rm [MPa]\" -o model.json",
          parameters,
          "model.json",
          run,
          Product::model};
}

}  // namespace beadwise
