#include "cases/commands/arguments/card_inputs.hpp"

#include "materials/card_file.hpp"

namespace beadwise {

std::vector<Parameter> card_source_parameters() {
  return {
      basis_parameter(),
      {"measured", Parameter::Kind::map, "a card value that you measured at this setting, such as Zt=12MPa"},
      {"measured_card", Parameter::Kind::input, "a card file (.toml) of values measured at this setting"}};
}

CardSource card_source_of(const Arguments& arguments, std::string_view model, Session& session) {
  CardSource source{
      session.model_for(arguments, model),
      with_measured(arguments.has("measured_card") ? read_card(arguments.path("measured_card")) : Card(),
                    arguments)};
  if (arguments.has(model) && is_library_card(arguments.path(model)))
    source.tested = read_card(arguments.path(model));
  return source;
}

Parameter basis_parameter() {
  return {.name = "basis",
          .help = "the statistical basis of the strengths; B unless given",
          .choices = names_in(kBases)};
}

Basis basis_of(const Arguments& arguments) {
  return arguments.has("basis") ? arguments.pick("basis", kBases).value : Basis::b;
}

Card with_measured(Card card, const Arguments& arguments) {
  if (arguments.has("measured")) set_measured(arguments["measured"], card);
  return card;
}

StrengthOptions strength_options(const Arguments& arguments) {
  return {basis_of(arguments), &criterion_kind(arguments, Card())};
}

}  // namespace beadwise
