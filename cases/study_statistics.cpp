#include <fmt/core.h>

#include <algorithm>

#include "cases/study.hpp"
#include "cases/summaries.hpp"
#include "core/csv_text.hpp"
#include "core/statistics.hpp"
#include "learn/anova.hpp"
#include "learn/coupon_groups.hpp"
#include "learn/linear_fit.hpp"
#include "learn/regressors/response_surface.hpp"
#include "viz/study_plots.hpp"

namespace beadwise {
namespace {

std::vector<double> shown_values(const RegressionData& data, Response response) {
  std::vector<double> values = data.measured;
  for (double& value : values) value = customary(value, describe(response).dimension);
  return values;
}

std::string file_word(std::string_view name) {
  std::string word = to_ascii(name);
  std::ranges::replace_if(
      word, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return word;
}

std::string term_name(const Factors& factors, const Indices& term) {
  return join(select(factors.names(), term), " * ");
}

void add_correlations(Study& study) {
  std::vector<Operation> operations;
  operations.reserve(study.table.coupons.size());
  for (const Coupon& coupon : study.table.coupons) operations.push_back(study.model.operate(coupon.setting));
  const Factors factors =
      Factors::varied_in(study.model.space.factors(), operations, study.model.temperatures.is_factor);
  Rows columns = factors.rows(operations).transposed();
  Plot plot{.title = "Pearson correlation", .subtitle = "Over all coupons", .categories = factors.names()};
  for (const auto& [response, data] : study.responses) {
    std::vector<double> values(operations.size(), kMissing);
    for (std::size_t i = 0; i < data.coupons.size(); ++i)
      values[data.coupons[i]] = customary(data.measured[i], describe(response).dimension);
    columns.push(values);
    plot.categories.emplace_back(describe(response).name);
  }
  plot.heat.assign(columns.size(), std::vector<double>(columns.size()));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j) plot.heat[i][j] = pearson(columns[i], columns[j]);
  }
  study.write("correlation.csv", to_csv(plot));
  study.write("correlation.svg", to_svg(plot));

  CsvText csv;
  csv.text("line");
  for (const Factor* factor : factors.list) csv.text(factor->title());
  for (const auto& [response, data] : study.responses) csv.text(response_title(response));
  csv.end_row();
  for (std::size_t row = 0; row < operations.size(); ++row) {
    csv.text(std::to_string(study.table.coupons[row].line));
    for (std::size_t k = 0; k < columns.size(); ++k) csv.number(columns[k][row], 12);
    csv.end_row();
  }
  study.write("coupons_used.csv", csv.str());
}

/// One analysis for each raster angle, or a single one if the angles are many. Returns the strongest effects.
std::string add_anova(const RegressionData& data, Response response, CsvText& csv) {
  Factors chosen = data.factors;
  std::erase_if(chosen.list, [](const Factor* factor) {
    return !factor->chosen || factor->dimension == Dimension::angle;
  });
  if (chosen.list.empty()) return "no factor varies";
  Rows settings = chosen.rows(data.operations);
  for (std::size_t k = 0; k < chosen.list.size(); ++k) {
    // Measured temperatures wander around their set points.
    for (std::size_t row = 0; row < settings.size() && chosen.list[k]->dimension == Dimension::temperature;
         ++row) {
      settings[row][k] = std::round(settings[row][k] / 5);
    }
  }
  std::map<double, Indices> by_angle;
  for (std::size_t i = 0; i < settings.size(); ++i)
    by_angle[std::round(data.operations[i].setting.angle / kDegree)].push_back(i);
  if (by_angle.size() > kMostAnovaLevels) return "too many raster angles";
  const std::vector<double> values = shown_values(data, response);
  std::vector<std::string> strongest;
  for (const auto& [angle, rows] : by_angle) {
    const Anova anova = factorial_anova(select(settings, rows), select(values, rows));
    if (anova.effects.empty()) {
      strongest.push_back(fmt::format("at {}° too few coupons or levels", angle));
      continue;
    }
    const auto start_row = [&, angle = angle](const std::string& effect, std::size_t freedom,
                                              double squares) -> CsvText& {
      return csv.text(describe(response).column())
          .number(angle)
          .number(anova.type)
          .text(effect)
          .text(std::to_string(freedom))
          .number(squares, 10);
    };
    for (const AnovaEffect& effect : anova.effects)
      start_row(term_name(chosen, effect.factors), effect.freedom, effect.squares)
          .number(effect.f, 10)
          .number(effect.p)
          .end_row();
    start_row("error", anova.error_freedom, anova.error_squares).text("").text("").end_row();
    const AnovaEffect& top = *std::ranges::max_element(anova.effects, {}, &AnovaEffect::f);
    strongest.push_back(fmt::format("at {}° {} (F {:.0f})", angle, term_name(chosen, top.factors), top.f));
    for (const auto& [kept, dropped] : anova.confounded) {
      strongest.back() +=
          fmt::format("; {} is confounded with {}", chosen.list[kept]->name, chosen.list[dropped]->name);
    }
  }
  return join(strongest);
}

/// Returns R², adjusted R² and predicted R².
std::array<double, 3> add_surface(const RegressionData& data, Response response, CsvText& csv,
                                  std::string& equations) {
  const std::vector<double> values = shown_values(data, response);
  const std::vector<Indices> terms = quadratic_terms(data.inputs.width());
  const LinearFit fit(term_columns(data.inputs, terms), values);
  equations += response_title(response) + " =\n";
  for (std::size_t term = 0; term < terms.size(); ++term) {
    if (!fit.used[term]) continue;
    const std::string name = term_name(data.factors, terms[term]);
    csv.text(describe(response).column())
        .text(name.empty() ? "1" : name)
        .number(fit.coefficients[term], 12)
        .end_row();
    equations += fmt::format("  {:+.8g}{}\n", fit.coefficients[term], name.empty() ? "" : " * " + name);
  }
  const auto count = static_cast<double>(values.size());
  const double variance = std::pow(standard_deviation(values), 2);
  if (values.size() <= fit.rank || !(variance > 1e-20 * std::pow(mean(values), 2)))
    return {kMissing, kMissing, kMissing};
  return {1 - fit.squares / variance / (count - 1),
          1 - fit.squares / variance / (count - static_cast<double>(fit.rank)),
          1 - fit.held_out_squares / variance / (count - 1)};
}

}  // namespace

void add_statistics(Study& study) {
  add_correlations(study);
  CsvText anova;
  CsvText coefficients;
  anova.row(std::array{"response", "angle_deg", "type", "effect", "freedom", "sum_of_squares", "F", "p"});
  coefficients.row(std::array{"response", "term", "coefficient"});
  std::string equations;
  std::vector<std::vector<std::string>> rows{
      {"", "surface R²", "adjusted", "predicted", "strongest effect by ANOVA"}};
  Node& surfaces = study.report.json.set("response_surface", Node::table());
  for (const auto& [response, data] : study.responses) {
    std::vector<std::string> units;
    for (std::size_t k = 0; k < data.factors.list.size(); ++k) {
      const Factor& factor = *data.factors.list[k];
      units.push_back(factor.title());
      if (factor.dimension != Dimension::angle && factor.levels.empty())
        study.draw("effect_" + file_word(factor.name), response, effect_plot(data, response, k));
    }
    const std::array r = add_surface(data, response, coefficients, equations);
    const auto shown = [](double value) { return is_known(value) ? fmt::format("{:.3f}", value) : "-"; };
    equations += fmt::format("with {}\nR² {}, adjusted {}, predicted {}\n\n", join(units), shown(r[0]),
                             shown(r[1]), shown(r[2]));
    surfaces.set(describe(response).name,
                 Node::table({{"r_squared", r[0]}, {"adjusted", r[1]}, {"predicted", r[2]}}));
    rows.push_back({std::string(describe(response).name), shown(r[0]), shown(r[1]), shown(r[2]),
                    add_anova(data, response, anova)});
  }
  study.write("anova.csv", anova.str());
  study.write("response_surface.csv", coefficients.str());
  study.write("response_surface.txt", equations);
  study.report.text += "\n" + align_columns(rows) +
                       paragraph("These take every coupon as independent, so replicates flatter them.");
}

}  // namespace beadwise
