#include <fmt/core.h>

#include "cases/reports/study_report.hpp"
#include "cases/reports/summaries.hpp"
#include "io/tables/csv_text.hpp"
#include "viz/study_plots.hpp"

namespace beadwise {
namespace {

/// The name as part of a file name: ASCII letters and digits, with underscores for all else.
std::string file_name_part(std::string_view name) {
  std::string word = to_ascii(name);
  std::ranges::replace_if(
      word, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return word;
}

std::string term_name(const Factors& factors, const Indices& term) {
  return join(select(factors.names(), term), " * ");
}

std::string r_squared_text(double value) { return is_known(value) ? fmt::format("{:.3f}", value) : "-"; }

void add_correlations(const Study& study, const CouponTable& table, StudyOutput& output) {
  const Correlations& correlations = study.correlations;
  Plot plot{.title = "Pearson correlation",
            .subtitle = "Over all coupons",
            .heat = correlations.pearson,
            .categories = correlations.factors.names()};
  CsvText csv;
  csv.text("line");
  for (const Factor* factor : correlations.factors.list) csv.text(factor->title());
  for (const ResponseScores& scored : study.held_out.responses) {
    plot.categories.emplace_back(describe(scored.response).name);
    csv.text(response_title(scored.response));
  }
  csv.end_row();
  for (Eigen::Index row = 0; row < correlations.values.rows(); ++row) {
    csv.text(std::to_string(table.coupons[row].line));
    for (const double value : correlations.values.row(row)) csv.number(value, 12);
    csv.end_row();
  }
  output.write("correlation.csv", to_csv(plot));
  output.write("correlation.svg", to_svg(plot));
  output.write("coupons_used.csv", csv.str());
}

/// Adds a row for each effect, and returns the strongest ones in words.
std::string add_anova(const AnovaByAngle& by_angle, Response response, CsvText& csv) {
  const Factors& factors = by_angle.factors;
  if (factors.list.empty()) return "no factor varies";
  if (by_angle.analyses.empty()) return "too many raster angles";
  std::vector<std::string> strongest;
  for (const auto& [angle, anova] : by_angle.analyses) {
    if (anova.effects.empty()) {
      strongest.push_back(fmt::format("at {}° too few coupons or levels", angle));
      continue;
    }
    const auto start_row = [&, angle = angle, type = anova.type](
                               const std::string& effect, std::size_t freedom, double squares) -> CsvText& {
      return csv.text(describe(response).column())
          .number(angle)
          .number(type)
          .text(effect)
          .text(std::to_string(freedom))
          .number(squares, 10);
    };
    for (const AnovaEffect& effect : anova.effects)
      start_row(term_name(factors, effect.factors), effect.freedom, effect.squares)
          .number(effect.f, 10)
          .number(effect.p)
          .end_row();
    start_row("error", anova.error_freedom, anova.error_squares).text("").text("").end_row();
    const AnovaEffect& top = *std::ranges::max_element(anova.effects, {}, &AnovaEffect::f);
    strongest.push_back(fmt::format("at {}° {} (F {:.0f})", angle, term_name(factors, top.factors), top.f));
    for (const auto& [kept, dropped] : anova.confounded)
      strongest.back() +=
          fmt::format("; {} is confounded with {}", factors.list[kept]->name, factors.list[dropped]->name);
  }
  return join(strongest);
}

/// Adds a row for each coefficient, and returns the equation as text.
std::string add_surface(const QuadraticSurface& surface, const Factors& factors, Response response,
                        CsvText& csv) {
  std::string equation = response_title(response) + " =\n";
  for (std::size_t term = 0; term < surface.terms.size(); ++term) {
    if (!surface.fit.used[term]) continue;
    const std::string name = term_name(factors, surface.terms[term]);
    csv.text(describe(response).column())
        .text(name.empty() ? "1" : name)
        .number(surface.fit.coefficients[term], 12)
        .end_row();
    equation +=
        fmt::format("  {:+.8g}{}\n", surface.fit.coefficients[term], name.empty() ? "" : " * " + name);
  }
  std::vector<std::string> titles;
  titles.reserve(factors.list.size());
  for (const Factor* factor : factors.list) titles.push_back(factor->title());
  return equation + fmt::format("with {}\nR² {}, adjusted {}, predicted {}\n\n", join(titles),
                                r_squared_text(surface.r_squared), r_squared_text(surface.adjusted_r_squared),
                                r_squared_text(surface.predicted_r_squared));
}

}  // namespace

void add_statistics(const Study& study, const CouponTable& table, StudyOutput& output) {
  add_correlations(study, table, output);
  CsvText anova;
  CsvText coefficients;
  anova.row(std::array{"response", "angle_deg", "type", "effect", "freedom", "sum_of_squares", "F", "p"});
  coefficients.row(std::array{"response", "term", "coefficient"});
  std::string equations;
  std::vector<std::vector<std::string>> rows{
      {"", "surface R²", "adjusted", "predicted", "strongest effect by ANOVA"}};
  Node& surfaces = output.report.json.set("response_surface", Node::table());
  for (std::size_t i = 0; i < study.responses.size(); ++i) {
    const Response response = study.held_out.responses[i].response;
    const RegressionData& data = study.held_out.responses[i].data;
    const QuadraticSurface& surface = study.responses[i].surface;
    for (std::size_t k = 0; k < data.factors.list.size(); ++k) {
      const Factor& factor = *data.factors.list[k];
      if (factor.dimension != Dimension::angle && factor.levels.empty())
        output.draw("effect_" + file_name_part(factor.name), response, effect_plot(data, response, k));
    }
    equations += add_surface(surface, data.factors, response, coefficients);
    surfaces.set(describe(response).name, Node::table({{"r_squared", surface.r_squared},
                                                       {"adjusted", surface.adjusted_r_squared},
                                                       {"predicted", surface.predicted_r_squared}}));
    rows.push_back({std::string(describe(response).name), r_squared_text(surface.r_squared),
                    r_squared_text(surface.adjusted_r_squared), r_squared_text(surface.predicted_r_squared),
                    add_anova(study.responses[i].anova, response, anova)});
  }
  output.write("anova.csv", anova.str());
  output.write("response_surface.csv", coefficients.str());
  output.write("response_surface.txt", equations);
  output.report.text +=
      "\n" + align_columns(rows) +
      paragraph("These statistics take coupons as independent, so replicates inflate F and R².");
}

}  // namespace beadwise
