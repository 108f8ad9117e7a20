#include "cases/session.hpp"

#include <algorithm>

#include "learn/model_file.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

constexpr std::array<Choice<std::optional<DecimalMark>>, 3> kDecimalMarks{
    {{"auto", std::nullopt}, {"point", DecimalMark::point}, {"comma", DecimalMark::comma}}};

}  // namespace

Report Session::run(const Command& command, const Arguments& arguments) {
  for (const std::filesystem::path& path : arguments.input_files()) files.protect(path);
  const bool one_result = std::ranges::any_of(command.parameters, &Parameter::holds_one_result);
  files.begin_result(one_result ? command.name : "");
  Report report = command.run(arguments, *this);
  files.begin_result("");
  return report;
}

const Model& Session::model_for(const Arguments& arguments, std::string_view parameter) {
  if (arguments.has(parameter)) {
    model = std::make_shared<Model>(read_model(arguments.path(parameter)));
    exhibits.coupons.reset();
  }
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

Parameter result_folder_parameter(std::string help, Parameter::Use use) {
  return {.name = "output",
          .kind = Parameter::Kind::output,
          .help = std::move(help),
          .use = use,
          .holds_one_result = true};
}

Parameter card_parameter() {
  return {"card", Parameter::Kind::input, "material card (.toml), or a built-in one", Parameter::Use::chained,
          "",     library_card_names()};
}

Parameter model_parameter() {
  return {"model",
          Parameter::Kind::input,
          "model file from `beadwise fit`, or a built-in one",
          Parameter::Use::chained,
          "",
          library_card_names()};
}

std::vector<Parameter> table_parameters() {
  return {{.name = "columns",
           .kind = Parameter::Kind::map,
           .help = "the header of a field that is not recognised, with a unit if it lacks one, or none to "
                   "leave the field out",
           .option = "column"},
          Parameter::choice("decimal", names_in(kDecimalMarks),
                            "the decimal mark, for a table whose numbers do not show it"),
          {"sheet", Parameter::Kind::text, "of a workbook in which several hold such a table"}};
}

std::vector<Parameter> operator+(std::vector<Parameter> first, const std::vector<Parameter>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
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

TableOptions table_options(const Arguments& arguments, std::string_view column_map) {
  TableOptions options{.decimal_mark = arguments.pick("decimal", kDecimalMarks).value};
  if (arguments.has("sheet")) options.sheet = arguments["sheet"].text();
  if (!arguments.has(column_map)) return options;
  for (const Node& entry : arguments[column_map].entries())
    options.columns.push_back({entry.key(), entry.text(), entry.where()});
  return options;
}

}  // namespace beadwise
