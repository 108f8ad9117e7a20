#include <fmt/core.h>

#include "cases/reports/study_report.hpp"
#include "cases/reports/summaries.hpp"
#include "io/tables/csv_text.hpp"
#include "viz/study_plots.hpp"

namespace beadwise {
namespace {

/// Adds the table of scores as text, as CSV and as JSON.
void add_score_table(const HeldOutScores& held_out, StudyOutput& output) {
  std::vector<std::vector<std::string>> rows{{"RMSE (R²)"}};
  CsvText csv;
  Node scores = Node::table();
  csv.text("model");
  for (const ResponseScores& scored : held_out.responses) {
    const ResponseInfo& response = describe(scored.response);
    rows[0].push_back(response_title(scored.response));
    csv.text(response.column("rmse")).text(std::string(response.name) + "_r_squared");
  }
  csv.end_row();
  const auto add_row = [&](const std::string& name,
                           const std::function<Score(const ResponseScores&)>& score_of) {
    rows.push_back({name});
    csv.text(name);
    Node& json = scores.set(name, Node::table());
    for (const ResponseScores& scored : held_out.responses) {
      const Score score = score_of(scored);
      const double rmse = customary(score.rmse, describe(scored.response).dimension);
      rows.back().push_back((is_known(rmse) ? format_number(rmse, 3) : "-") +
                            (is_known(score.r_squared) ? fmt::format(" ({:.2f})", score.r_squared) : ""));
      csv.number(rmse).number(score.r_squared);
      json.set(describe(scored.response).name, Node::table({{"rmse", rmse}, {"r_squared", score.r_squared}}));
    }
    csv.end_row();
  };
  add_row("replicate scatter", [](const ResponseScores& scored) { return Score{scored.replicate_scatter}; });
  for (std::size_t row = 0; row < held_out.validation.models.size(); ++row)
    add_row(held_out.validation.models[row].name,
            [&](const ResponseScores& scored) { return scored.scores[row]; });
  output.write("scores.csv", csv.str());
  output.report.text += align_columns(rows);
  output.report.json.set("scores", scores);
}

/// The default model's prediction of each held-out coupon, and how many its intervals cover.
void add_predictions(const HeldOutScores& held_out, const CouponTable& table, StudyOutput& output) {
  CsvText csv;
  csv.row(std::array{"line", "response", "measured", "predicted", "low", "high"});
  std::vector<std::string> shares;
  Node& json = output.report.json.set("coverage", Node::table());
  for (const auto& [response, data, scatter, scores, coverage] : held_out.responses) {
    const std::vector<double>& predicted = held_out.validation.models[kDefaultModelRow].predicted[response];
    for (std::size_t i = 0; i < data.coupons.size(); ++i) {
      const std::size_t coupon = data.coupons[i];
      const Range interval = held_out.validation.intervals[response][coupon];
      if (!is_known(predicted[coupon])) continue;
      csv.text(std::to_string(table.coupons[coupon].line)).text(describe(response).column());
      for (const double value : {data.measured[i], predicted[coupon], interval.low, interval.high})
        csv.number(customary(value, describe(response).dimension));
      csv.end_row();
    }
    if (!is_known(coverage)) continue;
    json.set(describe(response).name, coverage);
    shares.push_back(fmt::format("{:.0f}% for {}", 100 * coverage, describe(response).name));
    output.draw("parity", response, parity_plot(data, predicted, response, false));
    output.draw("residuals", response, parity_plot(data, predicted, response, true));
  }
  output.write("held_out.csv", csv.str());
  output.report.text += paragraph("The default model's 90% intervals cover " + join(shares) + ".");
}

Plot learning_curve_plot(const ResponseStudy& studied, const ResponseScores& scored) {
  const ResponseInfo& response = describe(scored.response);
  Plot plot{fmt::format("Learning curve of {}", response.name),
            "The default model, on the settings that it was not fitted to",
            "settings fitted",
            "RMSE of " + response_title(scored.response),
            {{"held out"}, {"replicate scatter", Series::Style::dashed}}};
  plot.y_from_zero = true;
  for (const auto& [settings, error] : studied.learning_curve) {
    plot.series[0].points.push_back({settings, customary(error, response.dimension)});
    plot.series[1].points.push_back({settings, customary(scored.replicate_scatter, response.dimension)});
  }
  return plot;
}

Plot training_plot(const NetworkTraining& training, Response response) {
  Plot plot{fmt::format("Training of the network for {}", describe(response).name),
            training.candidate.text(),
            "epoch",
            "mean squared error over the variance",
            {{"training, with dropout"}, {"held back", Series::Style::dashed}}};
  plot.y_from_zero = true;
  for (std::size_t epoch = 0; epoch < training.losses.size(); ++epoch) {
    for (std::size_t k = 0; k < 2; ++k)
      plot.series[k].points.push_back({static_cast<double>(epoch + 1), training.losses[epoch].at(k)});
  }
  return plot;
}

}  // namespace

void add_scores(const HeldOutScores& held_out, const CouponTable& table, const std::string& split,
                StudyOutput& output) {
  if (held_out.folds == 0) {
    output.report.text +=
        "\n" + paragraph("There are no held-out scores, as the table has only one setting.");
    return;
  }
  output.report.text += fmt::format("\nHolding out {}, in {}:\n", split, count_of(held_out.folds, "fold"));
  add_score_table(held_out, output);
  add_predictions(held_out, table, output);
}

void add_learning_curves(const Study& study, StudyOutput& output) {
  for (std::size_t k = 0; k < study.responses.size(); ++k) {
    const ResponseStudy& studied = study.responses[k];
    const ResponseScores& scored = study.held_out.responses[k];
    if (studied.learning_curve.size() > 1)
      output.draw("learning_curve", scored.response, learning_curve_plot(studied, scored));
    if (studied.network)
      output.draw("network_training", scored.response, training_plot(*studied.network, scored.response));
  }
}

}  // namespace beadwise
