#include "cases/session.hpp"

#include "learn/model_file.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

constexpr std::array<Choice<std::optional<DecimalMark>>, 3> kDecimalMarks{
    {{"auto", std::nullopt}, {"point", DecimalMark::point}, {"comma", DecimalMark::comma}}};

}  // namespace

Report Session::run(const Command& command, const Arguments& arguments) {
  for (const Parameter& parameter : command.parameters) {
    if (!arguments.has(parameter.name)) continue;
    if (parameter.kind == Parameter::Kind::input) files.protect(arguments.path(parameter.name));
    if (parameter.kind != Parameter::Kind::inputs) continue;
    for (const Node& path : arguments.items(parameter.name)) files.protect(path.text());
  }
  return command.run(arguments, *this);
}

const Model& Session::model_for(const Arguments& arguments, std::string_view parameter) {
  if (arguments.has(parameter)) model = std::make_shared<Model>(read_model(arguments.path(parameter)));
  if (!model) arguments.require(parameter, "a model file, unless a [fit] step makes one");
  return *model;
}

Card Session::card_for(const Arguments& arguments, std::string_view parameter) const {
  if (arguments.has(parameter)) return with_assumptions(read_card(arguments.path(parameter)));
  if (!card) arguments.require(parameter, "a card file, unless an [envelope] step makes one");
  return *card;
}

Parameter output_parameter(std::string help) {
  return {"output", Parameter::Kind::output, std::move(help), Parameter::Use::required};
}

Parameter card_parameter() {
  return {"card", Parameter::Kind::input, "material card (.toml)", Parameter::Use::chained};
}

Parameter columns_parameter() {
  return {.name = "columns",
          .kind = Parameter::Kind::map,
          .help =
              "the header of a field that is not recognised, with a unit if it lacks one, or none to leave "
              "the field out",
          .option = "column"};
}

Parameter decimal_parameter() {
  return Parameter::choice("decimal", names_in(kDecimalMarks),
                           "the decimal mark, for a table whose numbers do not show it");
}

Parameter criterion_parameter() {
  return {.name = "criterion",
          .help = "of failure; the card's own unless given, which is ssic by default",
          .choices = names_in(criterion_kinds())};
}

const CriterionKind& criterion_kind(const Arguments& arguments, const Card& card) {
  if (arguments.has("criterion")) return arguments.pick("criterion", criterion_kinds());
  return choose(criterion_kinds(), card.criterion, "criterion", card.where);
}

TableOptions table_options(const Arguments& arguments) {
  TableOptions options{.decimal_mark = arguments.pick("decimal", kDecimalMarks).value};
  if (!arguments.has("columns")) return options;
  for (const Node& entry : arguments["columns"].entries())
    options.columns.push_back({entry.key(), entry.text(), entry.where()});
  return options;
}

}  // namespace beadwise
