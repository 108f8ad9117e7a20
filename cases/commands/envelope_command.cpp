#include <algorithm>

#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/commands/envelope_delivery.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

/// Whether the source is a card rather than a model. A built-in material has both: it gives its measured
/// card, unless a print setting or a basis is given.
bool is_from_card(const Arguments& arguments, const Session& session) {
  if (!arguments.has("source")) return session.card && !session.model;
  if (!is_library_card(arguments.path("source"))) return extension_of(arguments.path("source")) != ".json";
  return !arguments.has("basis") && std::ranges::none_of(setting_parameters(), [&](const Parameter& option) {
    return arguments.has(option.name);
  });
}

Envelope envelope_of(const Arguments& arguments, Session& session) {
  EnvelopeOptions options{arguments.text("name")};
  if (arguments.has("recipe")) options.recipe = arguments.pick("recipe", kRecipes).value;
  if (arguments.has("criterion")) options.criterion = &arguments.pick("criterion", criterion_kinds());
  if (!is_from_card(arguments, session)) {
    if (options.name.empty()) options.name = session.name;
    const CardSource source = card_source_of(arguments, "source", session);
    session.exhibits.setting = setting_of(arguments, source.model);
    return predict_envelope(source, *session.exhibits.setting, basis_of(arguments), options);
  }
  std::vector<std::string> only_for_models = names_in(setting_parameters());
  only_for_models.insert(only_for_models.end(), {"basis", "measured_card"});
  for (const std::string& name : only_for_models) {
    if (arguments.has(name))
      arguments[name].refuse("applies only to a model", "Remove it, or give a model (.json)");
  }
  const Card card = arguments.has("source") ? read_card(arguments.path("source")) : *session.card;
  return card_envelope(card, with_measured({}, arguments), options);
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
  return deliver_envelope(envelope_of(arguments, session), triples, {}, arguments.path("output"), session);
}

}  // namespace

Command envelope_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters{
      chained_parameter("source", "model (.json), card (.toml) or built-in material",
                        {Product::model, Product::card}),
      result_folder_parameter("folder for the surfaces, plots and cards")};
  parameters = parameters + setting_parameters() + card_source_parameters();
  parameters.insert(parameters.end(),
                    {{.name = "recipe",
                      .help = "the rules for assuming unmeasured values; safe unless given. "
                              "The recipe study is unsafe, and only reproduces published figures",
                      .choices = names_in(kRecipes)},
                     criterion_parameter(),
                     {"name", text, "the name of the material in the cards"},
                     {.name = "triples",
                      .kind = list,
                      .help = "the stress components of a further surface, such as s11,s33,s12",
                      .option = "triple"}});
  return {"envelope",
          "Make the failure envelope and FEA card of a print setting or a card",
          "It writes envelope.vtp, the closed surface over (s11, s22, s12) in MPa, and its material\n"
          "card, card.toml. It adds material.inp for CalculiX and Abaqus, other surfaces, and plots.\n"
          "From a model these are design allowables, and the mean strengths are written beside them\n"
          "as envelope_mean.vtp and card_mean.toml.\n\n"
          "Examples:\n"
          "  beadwise envelope model.json --layer-height 0.2mm --nozzle 0.4mm --speed 40mm/s -o results\n"
          "  beadwise envelope card.toml -o results",
          parameters,
          ".",
          run,
          Product::card};
}

}  // namespace beadwise
