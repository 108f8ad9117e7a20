#include "cases/commands/arguments/shared_inputs.hpp"

#include "materials/card_file.hpp"

namespace beadwise {
namespace {

constexpr std::array<Choice<std::optional<DecimalMark>>, 3> kDecimalMarks{
    {{"auto", std::nullopt}, {"point", DecimalMark::point}, {"comma", DecimalMark::comma}}};

}  // namespace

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

Parameter chained_parameter(std::string name, std::string help, std::vector<Product> accepts) {
  return {.name = std::move(name),
          .kind = Parameter::Kind::input,
          .help = std::move(help),
          .use = Parameter::Use::chained,
          .choices = library_card_names(),
          .accepts = std::move(accepts)};
}

Parameter model_parameter() {
  return chained_parameter("model", "model file from `beadwise fit`, or a built-in one", {Product::model});
}

std::vector<Parameter> table_parameters() {
  return {{.name = "columns",
           .kind = Parameter::Kind::map,
           .help = "a field's column as FIELD=HEADER, with a unit if it lacks one; FIELD=none ignores it",
           .option = "column"},
          Parameter::choice("decimal", names_in(kDecimalMarks),
                            "the decimal mark, for a table whose numbers do not show it"),
          {"sheet", Parameter::Kind::text, "the sheet to read, if several in a workbook hold such a table"}};
}

std::vector<Parameter> operator+(std::vector<Parameter> first, const std::vector<Parameter>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Parameter criterion_parameter() {
  return {.name = "criterion",
          .help = "the failure criterion; unless given, that of the card, or else ssic",
          .choices = names_in(criterion_kinds())};
}

const CriterionKind& criterion_kind(const Arguments& arguments, const Card& card) {
  if (arguments.has("criterion")) return arguments.pick("criterion", criterion_kinds());
  return criterion_kind_of(card);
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
