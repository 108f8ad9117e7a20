#include <fmt/core.h>

#include <algorithm>

#include "cases/commands.hpp"
#include "cases/envelope_files.hpp"
#include "cases/process_inputs.hpp"
#include "cases/session.hpp"
#include "cases/summaries.hpp"
#include "envelope/predicted_card.hpp"
#include "envelope/ssic.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

Card with_measured(Card card, const Arguments& arguments) {
  if (arguments.has("measured")) set_measured(arguments["measured"], card);
  return card;
}

std::vector<Card> cards_from_model(const Arguments& arguments, Session& session) {
  const Model& model = session.model_for(arguments, "source");
  const Setting setting = setting_of(arguments);
  const Card measured = with_measured(
      arguments.has("measured_card") ? read_card(arguments.path("measured_card")) : Card(), arguments);
  const Basis basis = arguments.has("basis") ? arguments.pick("basis", kBases).value : Basis::b;
  std::vector<Card> cards{predicted_card(model, setting, basis, measured)};
  if (basis != Basis::mean) cards.push_back(predicted_card(model, setting, Basis::mean, measured));
  return cards;
}

Card card_from_file(const Arguments& arguments) {
  std::vector<std::string> only_for_models = names_in(setting_parameters());
  only_for_models.insert(only_for_models.end(), {"basis", "measured_card"});
  for (const std::string& name : only_for_models) {
    if (arguments.has(name))
      arguments[name].refuse("applies only to a model", "Remove it, or give a model (.json)");
  }
  Card card = read_card(arguments.path("source"));
  if (arguments.has("measured") || arguments.has("recipe")) {
    // What was assumed from the old values is assumed afresh.
    for (const Property strength : kStrengths) {
      const bool derived = strength != Property::Xt && strength != Property::Yt;
      if (derived && card.entry(strength).provenance == Provenance::assumed) card.unset(strength);
    }
  }
  return with_measured(card, arguments);
}

/// The card of the envelope and then, if that is an allowable from a model, its mean.
std::vector<Card> cards_of(const Arguments& arguments, Session& session) {
  const bool from_card =
      arguments.has("source") && fold(arguments.path("source").extension().string()) != ".json";
  std::vector<Card> cards =
      from_card ? std::vector{card_from_file(arguments)} : cards_from_model(arguments, session);
  for (Card& card : cards) {
    if (!from_card && !session.name.empty()) card.name = session.name;
    if (arguments.has("name")) card.name = arguments["name"].text();
    if (arguments.has("recipe")) card.recipe = arguments.pick("recipe", kRecipes).value;
    card = with_assumptions(card);
  }
  return cards;
}

Triple triple_of(const Node& text) {
  const std::vector<std::string> names = split(fold(text.text()), ',');
  Triple triple{};
  bool valid = names.size() == triple.size();
  for (std::size_t k = 0; valid && k < triple.size(); ++k) {
    triple.at(k) =
        static_cast<std::size_t>(std::ranges::find(kComponentNames, names[k]) - kComponentNames.begin());
    valid = triple.at(k) < kComponentNames.size() && std::ranges::count(names, names[k]) == 1;
  }
  if (!valid)
    text.refuse(quote(text.text()) + " is not three different components", "Write it like s11,s33,s12");
  return triple;
}

std::string values_text(const std::vector<Card>& cards) {
  std::vector<std::vector<std::string>> rows{{"MPa"}};
  for (const Card& card : cards)
    rows[0].push_back(card.basis == Basis::mean ? "mean" : name_in(kBases, card.basis) + "-basis");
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
  return align_columns(rows);
}

std::string advice_text(const Criterion& criterion) {
  const Card& card = criterion.card();
  std::string text;
  for (const InputMisfit& misfit : input_misfits(criterion)) {
    text += paragraph(fmt::format("{} is given, and the surface has {} there.", card.text_of(misfit.property),
                                  format_quantity(misfit.on_surface, Dimension::stress)));
  }
  if (const auto planes = planes_with_assumed_coupling(card);
      !planes.empty() && card.recipe == Recipe::safe) {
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

Report run(const Arguments& arguments, Session& session) {
  const std::vector<Card> cards = cards_of(arguments, session);
  std::vector<std::unique_ptr<Criterion>> owned;
  std::vector<const Criterion*> criteria;
  criteria.reserve(cards.size());
  for (const Card& card : cards)
    criteria.push_back(owned.emplace_back(std::make_unique<TensorCriterion>(card, ssic_tensor(card))).get());
  std::vector<Triple> triples;
  for (const Node& item : arguments.items("triples")) triples.push_back(triple_of(item));
  write_envelope(criteria, triples, arguments.path("output"), session.files);
  session.card = cards[0];

  Report report{"Envelope of " + card_heading(cards[0]) + "\n" + values_text(cards) + "\n" +
                advice_text(*criteria[0])};
  report.json.set("card", to_node(cards[0]));
  if (cards.size() > 1) report.json.set("mean_card", to_node(cards[1]));
  return report;
}

}  // namespace

Command envelope_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters{
      {"source", input, "model (.json) or card (.toml)", Parameter::Use::chained},
      output_parameter("folder for the surfaces, plots and cards")};
  for (Parameter& parameter : setting_parameters()) parameters.push_back(std::move(parameter));
  parameters.insert(
      parameters.end(),
      {{.name = "basis", .help = "of a model's strengths; B unless given", .choices = names_in(kBases)},
       {"measured", map, "a card value that you measured at this setting, such as Zt=12MPa"},
       {"measured_card", input, "a card of such values"},
       {.name = "recipe",
        .help = "for values not measured; safe unless given. study is unsafe, and only reproduces published "
                "figures",
        .choices = names_in(kRecipes)},
       {"name", text, "of the material in the cards"},
       {.name = "triples",
        .kind = list,
        .help = "a further surface, such as s11,s33,s12",
        .option = "triple"}});
  return {
      "envelope",
      "Make the failure envelope and FEA card of a print setting or a card",
      "Writes envelope.vtp, the closed surface over (s11, s22, s12) in MPa, and card.toml, its card, with\n"
      "material.inp for CalculiX and Abaqus, other surfaces, and plots. From a model these are design\n"
      "allowables, and the mean stands beside them as envelope_mean.vtp and card_mean.toml.\n\n"
      "Examples:\n  beadwise envelope model.json --layer-height 0.2mm --nozzle 0.4mm --speed 40mm/s -o "
      "results\n"
      "  beadwise envelope card.toml -o results",
      parameters,
      ".",
      run};
}

}  // namespace beadwise
