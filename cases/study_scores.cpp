#include <fmt/core.h>

#include <algorithm>

#include "cases/progress.hpp"
#include "cases/study.hpp"
#include "cases/summaries.hpp"
#include "core/csv_text.hpp"
#include "core/statistics.hpp"
#include "learn/regressors/network.hpp"
#include "viz/study_plots.hpp"

namespace beadwise {
namespace {

/// Builds the one table of scores as text, CSV and JSON.
class ScoreTable {
 public:
  explicit ScoreTable(const Study& study) : study_(study), rows_{{"RMSE (R²)"}} {
    csv_.text("model");
    for (const auto& [response, data] : study.responses) {
      rows_[0].push_back(response_title(response));
      csv_.text(describe(response).column("rmse")).text(std::string(describe(response).name) + "_r_squared");
    }
    csv_.end_row();
  }

  void add(const std::string& name, const std::function<Score(Response, const RegressionData&)>& score_of) {
    rows_.push_back({name});
    csv_.text(name);
    Node& json = json_.set(name, Node::table());
    for (const auto& [response, data] : study_.responses) {
      const Score own = score_of(response, data);
      const double rmse = customary(own.rmse, describe(response).dimension);
      rows_.back().push_back((is_known(rmse) ? format_number(rmse, 3) : "-") +
                             (is_known(own.r_squared) ? fmt::format(" ({:.2f})", own.r_squared) : ""));
      csv_.number(rmse).number(own.r_squared);
      json.set(describe(response).name, Node::table({{"rmse", rmse}, {"r_squared", own.r_squared}}));
    }
    csv_.end_row();
  }

  void deliver(Study& study) const {
    study.write("scores.csv", csv_.str());
    study.report.text += align_columns(rows_);
    study.report.json.set("scores", json_);
  }

 private:
  const Study& study_;
  std::vector<std::vector<std::string>> rows_;
  CsvText csv_;
  Node json_ = Node::table();
};

void add_held_out(Study& study, const Validation& validation) {
  CsvText csv;
  csv.row(std::array{"line", "response", "measured", "predicted", "low", "high"});
  std::vector<std::string> shares;
  Node& json = study.report.json.set("coverage", Node::table());
  for (const auto& [response, data] : study.responses) {
    const std::vector<double>& predicted = validation.models[kDefaultModelRow].predicted[response];

    for (std::size_t i = 0; i < data.coupons.size(); ++i) {
      const std::size_t coupon = data.coupons[i];
      const Range interval = validation.intervals[response][coupon];
      if (!is_known(predicted[coupon])) continue;

      csv.text(std::to_string(study.table.coupons[coupon].line)).text(describe(response).column());
      for (const double value : {data.measured[i], predicted[coupon], interval.low, interval.high})
        csv.number(customary(value, describe(response).dimension));
      csv.end_row();
    }
    const double covered = coverage(validation, data, response);
    if (!is_known(covered)) continue;
    json.set(describe(response).name, covered);
    shares.push_back(fmt::format("{:.0f}% for {}", 100 * covered, describe(response).name));
    study.draw("parity", response, parity_plot(data, predicted, response, false));
    study.draw("residuals", response, parity_plot(data, predicted, response, true));
  }
  study.write("held_out.csv", csv.str());
  study.report.text += paragraph("The default model's 90% intervals cover " + join(shares) + ".");
}

Plot network_curve(const Study& study, const RegressionData& data, Response response, SearchOptions search) {
  search.kinds = {&choose(regressor_kinds(), "network", "", {})};
  const Candidate best =
      search_regressions(study.model, data, response, false, search)[0].pipeline->candidate();
  const Indices sample = even_sample(data.measured.size(), best.kind->most_rows);
  const Rows inputs = select(data.inputs, sample);
  const Rows target = as_column(select(data.measured, sample));
  std::vector<std::array<double, 2>> losses;
  train_network(Scaler(inputs, best.scaling)(inputs), Scaler(target, Scaling::standard)(target).values(),
                best.tuning, search.seed, &losses);
  Plot plot{fmt::format("Training of the network for {}", describe(response).name),
            best.text(),
            "epoch",
            "mean squared error over the variance",
            {{"training, with dropout"}, {"held back", Series::Style::dashed}}};
  plot.y_from_zero = true;
  for (std::size_t epoch = 0; epoch < losses.size(); ++epoch) {
    for (std::size_t k = 0; k < 2; ++k)
      plot.series[k].points.push_back({static_cast<double>(epoch + 1), losses[epoch].at(k)});
  }
  return plot;
}

}  // namespace

void add_scores(Study& study, const Folds& folds, const std::string& split, const SearchOptions& search) {
  Progress progress(study.session, "Validating", folds.size() * kStepsPerFold);
  const Validation validation =
      validate(study.model, study.table, folds, search, [&] { progress.advance(); });
  study.report.text += fmt::format("\nHolding out {}, in {}:\n", split, count_of(folds.size(), "fold"));
  ScoreTable table(study);
  table.add("replicate scatter",
            [](Response /*response*/, const RegressionData& data) { return Score{replicate_scatter(data)}; });
  for (const HeldOut& row : validation.models) {
    table.add(row.name, [&](Response response, const RegressionData& data) {
      return score(data.measured, select(row.predicted[response], data.coupons));
    });
  }
  table.deliver(study);
  add_held_out(study, validation);
}

void add_learning_curves(Study& study, const SearchOptions& search) {
  Progress progress(study.session, "Learning curves", 1 + study.responses.size());
  const auto curves = learning_curve(study.model, study.table, search.seed);
  progress.advance();
  const bool with_network =
      std::ranges::any_of(search.kinds, [](const RegressorKind* kind) { return kind->name == "network"; });
  for (const auto& [response, data] : study.responses) {
    Plot plot{fmt::format("Learning curve of {}", describe(response).name),
              "The default model, on the settings that it was not fitted to",
              "settings fitted",
              "RMSE of " + response_title(response),
              {{"held out"}, {"replicate scatter", Series::Style::dashed}}};
    plot.y_from_zero = true;
    for (const auto& [settings, error] : curves[response]) {
      plot.series[0].points.push_back({settings, customary(error, describe(response).dimension)});
      plot.series[1].points.push_back(
          {settings, customary(replicate_scatter(data), describe(response).dimension)});
    }
    if (curves[response].size() > 1) study.draw("learning_curve", response, plot);
    if (with_network) study.draw("network_training", response, network_curve(study, data, response, search));
    progress.advance();
  }
}

}  // namespace beadwise
