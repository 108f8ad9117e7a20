#include <fmt/core.h>

#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "io/tables/table_rewrite.hpp"

namespace beadwise {
namespace {

/// The suffixes of each response's columns, in the order of `append_predictions`.
constexpr std::array<std::string_view, 5> kColumnSuffixes{"", "low", "high", "physics", "residual"};

struct Tally {
  std::size_t extrapolated = 0;
  std::vector<Finding> findings;
};

std::vector<std::string> added_columns(const Model& model) {
  std::vector<std::string> names;
  for (const ResponseInfo& response : kResponses) {
    if (!model.predicts(response.value)) continue;
    // A column named plainly "speed_ratio" would be read back as a measurement.
    const bool ratio = response.value == Response::speed_ratio;
    for (const std::string_view part : kColumnSuffixes)
      names.push_back(response.column(ratio && part.empty() ? "predicted" : part));
  }
  names.emplace_back("extrapolated");
  return names;
}

void append_predictions(const Model& model, const Predictions& predictions, CsvText& csv) {
  for (const ResponseInfo& response : kResponses) {
    if (!model.predicts(response.value)) continue;
    const Prediction& p = predictions.of[response.value];
    for (const double value : {p.value, p.low, p.high, p.physics, p.residual()})
      csv.number(customary(value, response.dimension));
  }
  csv.text(predictions.extrapolated ? "true" : "false");
}

Report run(const Arguments& arguments, Session& session) {
  const Model& model = session.model_for(arguments, "model");
  const auto table = open_settings(arguments.path("settings"), arguments, model);
  const auto extend = [&](const RowBlock& block, std::size_t row, std::size_t /*place*/, CsvText& csv,
                          Tally& tally) {
    const Predictions predictions =
        model.predict(possible_setting(*table, block, row, model, tally.findings));
    append_predictions(model, predictions, csv);
    tally.extrapolated += predictions.extrapolated ? 1 : 0;
  };
  Tally total;
  const std::size_t rows = extend_table<Tally>(
      table->columns(), added_columns(model), session.files.open(arguments.path("output")), extend,
      [&](const Tally& tally) {
        total.extrapolated += tally.extrapolated;
        total.findings.insert(total.findings.end(), tally.findings.begin(), tally.findings.end());
      });
  for (const Finding& finding : table->columns().findings()) total.findings.push_back(finding);
  return {fmt::format("Predicted {}, of which {} outside the calibrated range\n{}", count_of(rows, "setting"),
                      total.extrapolated, findings_text(total.findings)),
          Node::table({{"rows", rows},
                       {"extrapolated", total.extrapolated},
                       {"findings", findings_node(total.findings)}})};
}

}  // namespace

Command predict_command() {
  return {"predict",
          "Predict force, strength and modulus for a table of print settings",
          "The table needs a column for each setting in which the coupons differed. It may add\n"
          "bead_width, temperature, and a measured filament_speed or speed_ratio. Each row gains the\n"
          "prediction, the 90% interval of a new coupon, the parts from the physics and from the\n"
          "residual, and whether the prediction is extrapolated.\n\n"
          "Example:\n"
          "  beadwise predict model.json settings.csv -o predictions.csv",
          std::vector<Parameter>{model_parameter(),
                                 {"settings", Parameter::Kind::input, "table with a row for each setting",
                                  Parameter::Use::operand},
                                 output_parameter("table to write (.csv)")} +
              table_parameters(),
          "predictions.csv",
          run};
}

}  // namespace beadwise
