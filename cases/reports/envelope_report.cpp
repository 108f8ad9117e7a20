#include "cases/reports/envelope_report.hpp"

#include <fmt/core.h>

#include "cases/reports/summaries.hpp"
#include "envelope/criteria/ssic.hpp"
#include "io/tables/csv_text.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

/// A row for each strength and modulus: its best estimate, its 90% interval for a new coupon, and its
/// allowable.
std::string values_text(const Card& card) {
  const auto in_megapascals = [](double value, int digits) {
    return is_known(value)
               ? format_number(digits < 4 ? round_down(value / kMegapascal, digits) : value / kMegapascal)
               : "";
  };
  std::vector<std::vector<std::string>> rows{{"MPa", basis_label(card), "estimate", "nine coupons of ten"}};
  const auto add = [&](Property property, std::string_view meaning) {
    if (!card.has(property)) return;
    const bool is_modulus = describe(property).section == "elastic";
    // What was derived from a typed allowable is no estimate.
    const bool rests_on_bounds = !is_modulus && card.entry(property).provenance == Provenance::assumed &&
                                 card.basis != Basis::mean && !card.has_estimates();
    const ValueStatistics known = rests_on_bounds ? ValueStatistics() : card.entry(property).statistics;
    const Range interval = known.interval();
    const double shown =
        is_modulus && card.basis != Basis::mean ? round_down(known.on(card.basis), 4) : card[property];
    rows.push_back({std::string(describe(property).name), in_megapascals(shown, 4),
                    in_megapascals(is_modulus ? card[property] : known.estimate, 4),
                    is_known(known.estimate) ? in_megapascals(known.estimate * interval.low, 2) + " to " +
                                                   in_megapascals(known.estimate * interval.high, 2)
                                             : "",
                    name_in(kProvenances, card.entry(property).provenance), std::string(meaning)});
  };
  constexpr std::array kMeanings{"tension along the bead",
                                 "compression",
                                 "tension across the bead",
                                 "compression",
                                 "tension between layers",
                                 "compression",
                                 "shear in the layer",
                                 "shear between layers, across beads",
                                 "shear between layers, along beads"};
  for (std::size_t i = 0; i < kStrengths.size(); ++i) add(kStrengths.at(i), kMeanings.at(i));
  add(Property::E1, "modulus along the bead");
  add(Property::E2, "modulus across the bead");
  add(Property::E3, "modulus between layers");
  return align_columns(rows);
}

std::string advice_text(const Criterion& criterion, const CriterionKind& kind) {
  const Card& card = criterion.card();
  std::string text;
  for (const InputMisfit& misfit : input_misfits(criterion)) {
    text += paragraph(fmt::format("{} is given, and the surface has {} there.", card.text_of(misfit.property),
                                  format_quantity(misfit.on_surface, Dimension::stress)));
  }
  if (const auto planes = planes_with_assumed_coupling(card);
      !planes.empty() && kind.interactions != Interactions::none && card.recipe == Recipe::safe) {
    text += paragraph("The interaction of normal stresses is assumed at its worst in plane " + join(planes) +
                      ".");
  }
  if (!card.has(Property::E1))
    text += paragraph("There is no FEA card, as the card has no E1 under [elastic].");
  return text;
}

std::string fitted_values_text(const EnvelopeFit& fit, Node& json) {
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

std::string scores_text(const std::vector<CriterionScore>& scores, Node& json) {
  std::vector<std::vector<std::string>> rows{{"criterion", "constants", "RMS of index - 1", "held out"}};
  for (const CriterionScore& score : scores) {
    const auto shown = [](double rms) { return is_known(rms) ? fmt::format("{:.4f}", rms) : "-"; };
    rows.push_back({std::string(score.name), std::to_string(score.constants), shown(score.rms),
                    shown(score.held_out_rms),
                    !is_known(score.rms)    ? "open for this material"
                    : score.worse_than_best ? "significantly worse than the best"
                                            : ""});
    json.set(score.name, Node::table({{"rms", score.rms},
                                      {"held_out_rms", score.held_out_rms},
                                      {"significantly_worse", score.worse_than_best}}));
  }
  return align_columns(rows) + paragraph("The points do not tell the unmarked criteria apart.");
}

}  // namespace

Report envelope_report(const Envelope& envelope) {
  const Card& card = envelope.card();
  Report report{fmt::format("Envelope ({}) of {}\n{}\n{}", card.criterion, card_heading(card),
                            values_text(card), advice_text(*envelope.criterion, criterion_kind_of(card)))};
  report.json.set("card", to_node(card));
  if (envelope.mean) report.json.set("mean_card", to_node(envelope.mean->card()));
  report.text += paragraph(advise_test(card, {}, report.json));
  return report;
}

void add_envelope_fit(const FittedEnvelope& fitted, const FailurePoints& points, Report& report) {
  Node values = Node::table();
  Node scores = Node::table();
  report.text = fmt::format("Fitted {} to {}; the RMS of the index minus 1 is {:.4f}\n{}\n{}\n{}\n",
                            fitted.envelope.card().criterion, count_of(points.stresses.size(), "point"),
                            fitted.fit.rms, findings_text(points.findings),
                            fitted_values_text(fitted.fit, values), scores_text(fitted.scores, scores)) +
                report.text;
  report.json.set("rms", fitted.fit.rms);
  report.json.set("fitted", values);
  report.json.set("criteria", scores);
  report.json.set("findings", findings_node(points.findings));
}

std::string criterion_scores_csv(const std::vector<CriterionScore>& scores) {
  CsvText csv;
  csv.row(std::array{"criterion", "constants", "rms", "held_out_rms", "significantly_worse"});
  for (const CriterionScore& score : scores) {
    csv.text(score.name)
        .number(static_cast<double>(score.constants))
        .number(score.rms)
        .number(score.held_out_rms);
    csv.text(score.worse_than_best ? "true" : "false").end_row();
  }
  return csv.str();
}

}  // namespace beadwise
