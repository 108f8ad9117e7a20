#include "cases/envelope_report.hpp"

#include <fmt/core.h>

#include "cases/envelope_files.hpp"
#include "cases/summaries.hpp"
#include "envelope/ssic.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

std::string values_text(const std::vector<Card>& cards) {
  std::vector<std::vector<std::string>> rows{{"MPa"}};
  for (const Card& card : cards) rows[0].push_back(basis_label(card.basis));
  const auto add = [&](Property property, std::string_view meaning) {
    if (!cards[0].has(property)) return;
    auto& row = rows.emplace_back(std::vector{std::string(describe(property).name)});
    for (const Card& card : cards) row.push_back(format_number(card[property] / kMegapascal));
    row.insert(row.end(), {name_in(kProvenances, cards[0].entry(property).provenance), std::string(meaning)});
  };
  constexpr std::array kMeanings{"tension along the bead",
                                 "compression",
                                 "tension across the bead",
                                 "compression",
                                 "tension between layers",
                                 "compression",
                                 "shear in the layer",
                                 "shear between layers, across the bead",
                                 "shear between layers, along the bead"};
  for (std::size_t i = 0; i < kStrengths.size(); ++i) add(kStrengths.at(i), kMeanings.at(i));
  add(Property::E1, "mean modulus along the bead");
  add(Property::E2, "mean modulus across the bead");
  add(Property::E3, "mean modulus between layers");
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
  for (const Property strength : {Property::Zt, Property::S12}) {
    if (card.entry(strength).provenance == Provenance::assumed)
      text += paragraph(test_that_replaces(strength));
  }
  if (!card.has(Property::E1))
    text += paragraph("There is no FEA card, as the card has no E1 under [elastic].");
  return text;
}

}  // namespace

Report deliver_envelope(std::vector<Card> cards, const std::vector<Triple>& triples,
                        std::span<const Stress> measured, const Arguments& arguments, Session& session) {
  const CriterionKind& kind = criterion_kind(arguments, cards[0]);
  std::vector<std::unique_ptr<Criterion>> owned;
  std::vector<const Criterion*> criteria;
  for (Card& card : cards) {
    card.criterion = kind.name;
    criteria.push_back(owned.emplace_back(kind.make(card)).get());
  }
  write_envelope(criteria, triples, measured, arguments.path("output"), session.files);
  session.card = cards[0];
  session.exhibits.mean_card = cards.size() > 1 ? std::optional(cards[1]) : std::nullopt;
  if (!measured.empty()) session.exhibits.failure_points.assign(measured.begin(), measured.end());

  Report report{fmt::format("Envelope ({}) of {}\n{}\n{}", kind.name, card_heading(cards[0]),
                            values_text(cards), advice_text(*criteria[0], kind))};
  report.json.set("card", to_node(cards[0]));
  if (cards.size() > 1) report.json.set("mean_card", to_node(cards[1]));
  return report;
}

}  // namespace beadwise
