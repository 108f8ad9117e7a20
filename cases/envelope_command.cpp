#include <algorithm>

#include "cases/card_inputs.hpp"
#include "cases/commands.hpp"
#include "cases/envelope_report.hpp"
#include "cases/process_inputs.hpp"
#include "cases/session.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

std::vector<Card> cards_from_model(const Arguments& arguments, Session& session) {
  const CardSource source = card_source_of(arguments, "source", session);
  const Setting setting = setting_of(arguments, source.model);
  session.exhibits.setting = setting;
  std::vector<Card> cards{source.card(setting, basis_of(arguments))};
  if (cards[0].basis != Basis::mean) cards.push_back(source.card(setting, Basis::mean));
  return cards;
}

Card card_from_file(const Arguments& arguments, const Session& session) {
  std::vector<std::string> only_for_models = names_in(setting_parameters());
  only_for_models.insert(only_for_models.end(), {"basis", "measured_card"});
  for (const std::string& name : only_for_models) {
    if (arguments.has(name))
      arguments[name].refuse("applies only to a model", "Remove it, or give a model (.json)");
  }
  Card card = arguments.has("source") ? read_card(arguments.path("source")) : *session.card;
  const auto is_strength = [](const Node& entry) {
    return choose(all_properties(), entry.key(), "card value", entry.where()).section == "strength";
  };
  if (card.basis != Basis::mean && arguments.has("measured") &&
      std::ranges::any_of(arguments["measured"].entries(), is_strength)) {
    arguments["measured"].refuse("gives mean strengths, and this card holds allowables",
                                 "Give them with the model, or write their allowables into the card");
  }
  if (arguments.has("measured") || arguments.has("recipe")) {
    // What was assumed from the old values is assumed afresh.
    for (const Property strength : kStrengths) {
      const bool derived = strength != Property::Xt && strength != Property::Yt;
      if (derived && card.entry(strength).provenance == Provenance::assumed) card.unset(strength);
    }
  }
  return with_measured(card, arguments);
}

/// A built-in material gives its measured card, unless a setting asks for its model.
bool is_from_card(const Arguments& arguments, const Session& session) {
  if (!arguments.has("source")) return session.card && !session.model;
  if (!is_library_card(arguments.path("source"))) return extension_of(arguments.path("source")) != ".json";
  return !arguments.has("basis") && std::ranges::none_of(setting_parameters(), [&](const Parameter& own) {
    return arguments.has(own.name);
  });
}

/// The card of the envelope and then, if that is an allowable from a model, its mean.
std::vector<Card> cards_of(const Arguments& arguments, Session& session) {
  const bool from_card = is_from_card(arguments, session);
  std::vector<Card> cards =
      from_card ? std::vector{card_from_file(arguments, session)} : cards_from_model(arguments, session);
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

Report run(const Arguments& arguments, Session& session) {
  std::vector<Triple> triples;
  for (const Node& item : arguments.items("triples")) triples.push_back(triple_of(item));
  return deliver_envelope(cards_of(arguments, session), triples, {}, arguments, session);
}

}  // namespace

Command envelope_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters{{"source", input, "model (.json), card (.toml) or built-in material",
                                     Parameter::Use::chained, "", library_card_names()},
                                    result_folder_parameter("folder for the surfaces, plots and cards")};
  parameters = parameters + setting_parameters() + card_source_parameters();
  parameters.insert(
      parameters.end(),
      {{.name = "recipe",
        .help = "for values not measured; safe unless given. study is unsafe, and only reproduces published "
                "figures",
        .choices = names_in(kRecipes)},
       criterion_parameter(),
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
