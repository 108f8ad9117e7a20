#include "cases/reports/explanation_report.hpp"

#include "cases/reports/summaries.hpp"
#include "io/tables/csv_text.hpp"
#include "viz/study_plots.hpp"

namespace beadwise {

void deliver_explanations(const Explanations& explanations, const std::filesystem::path& folder,
                          OutputFiles& files, Report& report) {
  const std::vector<std::string> names = explanations.factors.names();
  CsvText csv;
  csv.row(std::array{"line", "response", "factor", "shapley", "physics", "residual", "standard_error"});
  std::vector<std::vector<std::string>> rows{{"mean |Shapley value|"}};
  rows[0].insert(rows[0].end(), names.begin(), names.end());
  Node& json = report.json.set("shapley", Node::table());
  for (const ResponseInfo& response : kResponses) {
    const std::optional<Explanation>& explanation = explanations.of[response.value];
    if (!explanation) continue;
    const auto add_row = [&](std::size_t line, std::string_view factor, double total, double physics,
                             double error) {
      csv.text(std::to_string(line)).text(response.column()).text(factor);
      for (const double value : {total, physics, total - physics, error})
        csv.number(customary(value, response.dimension), 9);
      csv.end_row();
    };
    for (Eigen::Index row = 0; row < std::ssize(explanations.lines); ++row) {
      add_row(explanations.lines[row], "baseline", explanation->total.baseline, explanation->physics.baseline,
              0);
      for (Eigen::Index k = 0; k < std::ssize(names); ++k) {
        add_row(explanations.lines[row], names[k], explanation->total.values(row, k),
                explanation->physics.values(row, k), explanation->total.standard_errors(row, k));
      }
    }
    const Plot plot = shapley_plot(*explanation, explanations.factors, response.value);
    files.write(folder / ("shapley_" + std::string(response.name) + ".svg"), to_svg(plot));
    rows.push_back({response_title(response.value)});
    Node& sizes = json.set(response.column(), Node::table());
    const FactorImportance importance = importance_of(*explanation);
    for (std::size_t k = 0; k < names.size(); ++k) {
      const double size = customary(importance.total[k], response.dimension);
      rows.back().push_back(format_number(size, 3));
      sizes.set(names[k], size);
    }
  }
  files.write(folder / "shapley.csv", csv.str());
  report.text += "\n" + align_columns(rows);
  report.json.set("extrapolated", explanations.extrapolated);
  if (explanations.extrapolated) {
    report.text += paragraph(
        "Some settings lie where no strength was measured. There the values show the priors, not the data.");
  }
}

}  // namespace beadwise
