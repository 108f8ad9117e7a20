#include <fmt/core.h>

#include "cases/commands.hpp"
#include "cases/envelope_report.hpp"
#include "cases/summaries.hpp"
#include "core/csv_text.hpp"
#include "envelope/fit_assessment.hpp"
#include "ingest/failure_points.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

std::string values_text(const EnvelopeFit& fit, Node& json) {
  std::vector<std::vector<std::string>> rows{{"", "mean", "± std. error"}};
  for (const FittedValue& fitted : fit.values) {
    const PropertyInfo& info = describe(fitted.property);
    const double unit = describe(info.dimension).unit.scale;
    Node& entry = json.set(info.name, Node::table({{"value", fitted.value / unit},
                                                   {"standard_error", fitted.standard_error / unit}}));
    rows.push_back({std::string(info.name), format_quantity(fitted.value, info.dimension),
                    format_number(fitted.standard_error / unit, 2)});
    if (!is_known(fitted.without_interaction)) continue;
    entry.set("without_interaction", fitted.without_interaction);
    entry.set("significant", fitted.is_significant());
    const bool differs_from_zero = std::abs(fitted.value) > 2 * fitted.standard_error;
    rows.back().push_back(fmt::format(
        "{} from no interaction ({}){}", fitted.is_significant() ? "differs" : "not significantly different",
        format_number(fitted.without_interaction + 0.0, 2),
        differs_from_zero || fitted.is_significant() || fitted.without_interaction == 0 ? ""
                                                                                        : " or from zero"));
  }
  return align_columns(rows);
}

std::string scores_text(const std::vector<CriterionScore>& scores, CsvText& csv, Node& json) {
  std::vector<std::vector<std::string>> rows{{"criterion", "constants", "RMS of index - 1", "held out"}};
  csv.row(std::array{"criterion", "constants", "rms", "held_out_rms", "significantly_worse"});
  for (const CriterionScore& score : scores) {
    const auto shown = [](double rms) { return is_known(rms) ? fmt::format("{:.4f}", rms) : "-"; };
    rows.push_back({std::string(score.name), std::to_string(score.constants), shown(score.rms),
                    shown(score.held_out_rms),
                    !is_known(score.rms)    ? "open for this material"
                    : score.worse_than_best ? "significantly worse than the best"
                                            : ""});
    csv.text(score.name)
        .number(static_cast<double>(score.constants))
        .number(score.rms)
        .number(score.held_out_rms);
    csv.text(score.worse_than_best ? "true" : "false").end_row();
    json.set(score.name, Node::table({{"rms", score.rms},
                                      {"held_out_rms", score.held_out_rms},
                                      {"significantly_worse", score.worse_than_best}}));
  }
  return align_columns(rows) + paragraph("The points do not tell the unmarked criteria apart.");
}

/// Points this far from the mean envelope are more likely typing errors than scatter.
void refuse_wild(const Criterion& criterion, const FailurePoints& points) {
  for (std::size_t i = 0; i < points.stresses.size(); ++i) {
    const double index = criterion.index(points.stresses[i]);
    if (Range{0.5, 2}.contains(index)) continue;
    throw InputError(
        {points.source, points.lines[i]},
        fmt::format("this point lies at {:.2f} times the fitted envelope, and would distort it", index),
        "Correct it, or remove it if the test was faulty");
  }
}

Report run(const Arguments& arguments, Session& session) {
  const FailurePoints points = read_failure_points(arguments.path("points"), table_options(arguments));
  Card known;
  if (arguments.has("measured")) set_measured(arguments["measured"], known);
  known.where = {points.source};
  known.name = arguments.has("name")   ? arguments["name"].text()
               : !session.name.empty() ? session.name
                                       : arguments.path("points").stem().string();
  known.notes = {fmt::format("Fitted to {} in {}.", count_of(points.stresses.size(), "failure point"),
                             arguments.path("points").filename().string())};
  const CriterionKind& kind = criterion_kind(arguments, known);
  const EnvelopeFit fit = fit_envelope(points.stresses, kind, known);
  refuse_wild(*kind.make(fit.card), points);

  std::vector<Card> cards{fit.card};
  const Basis basis = arguments.has("basis") ? arguments.pick("basis", kBases).value : Basis::b;
  if (basis != Basis::mean) cards.insert(cards.begin(), allowable_card(fit, kind, points.stresses, basis));
  Report report = deliver_envelope(cards, {}, points.stresses, arguments, session);

  Node values = Node::table();
  Node scores = Node::table();
  CsvText csv;
  report.text = fmt::format("Fitted {} to {}; the RMS of the index minus 1 is {:.4f}\n{}\n{}\n{}\n",
                            kind.name, count_of(points.stresses.size(), "point"), fit.rms,
                            findings_text(points.findings), values_text(fit, values),
                            scores_text(compare_criteria(points.stresses, known), csv, scores)) +
                report.text;
  session.files.write(arguments.path("output") / "criteria.csv", csv.str());
  report.json.set("rms", fit.rms);
  report.json.set("fitted", values);
  report.json.set("criteria", scores);
  report.json.set("findings", findings_node(points.findings));
  return report;
}

}  // namespace

Command fit_envelope_command() {
  using enum Parameter::Kind;
  return {"fit-envelope",
          "Fit an envelope to measured failure points, and compare the criteria",
          "A row of the table gives stresses at failure in material axes (s11, s22, s12, and s33, s23, s13 "
          "if any), or\n"
          "the angle and strength of an off-axis coupon, negative in compression. The output is that of "
          "`envelope`,\n"
          "with the points in the plots, and criteria.csv.\n\n"
          "Example:\n  beadwise fit-envelope points.csv --measured E1=2400MPa -o results",
          std::vector<Parameter>{
              {"points", input, "table with a row for each broken specimen", Parameter::Use::operand},
              result_folder_parameter("folder for the surfaces, plots and cards"),
              criterion_parameter(),
              {.name = "basis", .help = "of card.toml; B unless given", .choices = names_in(kBases)},
              {"measured", map, "a mean card value to hold fixed, such as Zt=12MPa or lambda2=0.1"},
              {"name", text, "of the material in the cards"}} +
              table_parameters(),
          "fitted",
          run};
}

}  // namespace beadwise
