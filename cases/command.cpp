#include "cases/command.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace beadwise {
namespace {

void check_value(const Parameter& parameter, Node& value) {
  using enum Parameter::Kind;
  if ((parameter.kind == list || parameter.kind == inputs) && value.kind() != Node::Kind::list) {
    Node items = Node::list();
    items.push(value, value.key());
    const Position where = value.where();
    value.replace(std::move(items).placed(where));
  }
  switch (parameter.kind) {
    case quantity:
      (void)value.quantity(parameter.dimension, parameter.possible);
      return;
    case count:
      require_within(static_cast<double>(value.count()), parameter.possible, Dimension::ratio, parameter.name,
                     value.where());
      return;
    case flag:
      (void)value.flag();
      return;
    case map:
      (void)value.entries();
      return;
    case list:
    case inputs:
      return;
    default:
      if (trim(value.text()).empty()) value.refuse("is empty", "Give a value");
  }
  if (parameter.kind != text || parameter.choices.empty()) return;
  std::vector<Choice<int>> choices;
  choices.reserve(parameter.choices.size());
  for (const std::string& choice : parameter.choices) choices.push_back({choice, 0});
  choose(choices, value.text(), parameter.name, value.where());
}

}  // namespace

std::string Parameter::option_name() const {
  std::string text = option.empty() ? name : option;
  std::ranges::replace(text, '_', '-');
  return text;
}

Parameter Parameter::quantity(std::string name, Dimension dimension, Range possible, std::string help,
                              std::string default_value) {
  return {std::move(name), Kind::quantity, std::move(help), Use::optional, std::move(default_value), {},
          dimension,       possible};
}

Parameter Parameter::choice(std::string name, std::vector<std::string> choices, std::string help) {
  std::string first = choices.front();
  return {std::move(name), Kind::text, std::move(help), Use::optional, std::move(first), std::move(choices)};
}

Arguments::Arguments(std::vector<Parameter> parameters, Node given)
    : parameters_(std::move(parameters)), values_(std::move(given)) {
  values_.allow_only(names_in(parameters_));
  for (const Parameter& parameter : parameters_) {
    if (!has(parameter.name) && !parameter.default_value.empty())
      values_.set(parameter.name, parameter.default_value);
    if (Node* value = values_.find(parameter.name)) {
      check_value(parameter, *value);
    } else if (parameter.use == Parameter::Use::required || parameter.use == Parameter::Use::operand) {
      require(parameter.name, parameter.help);
    }
  }
}

const Parameter& Arguments::declared(std::string_view name) const {
  return *std::ranges::find(parameters_, name, &Parameter::name);
}

double Arguments::quantity(std::string_view name) const {
  return has(name) ? values_.at(name).quantity(declared(name).dimension) : kMissing;
}

std::vector<Node> Arguments::items(std::string_view name) const {
  return has(name) ? values_.at(name).items() : std::vector<Node>();
}

void Arguments::require(std::string_view name, const std::string& reason) const {
  if (has(name)) return;
  const Parameter& parameter = declared(name);
  const std::string problem = fmt::format("{} is missing: {}", name, reason);
  if (!values_.key().empty())
    throw InputError(values_.where(), problem, fmt::format("Add it under [{}]", values_.key()));
  throw InputError(
      {}, problem,
      parameter.is_operand() ? "See --help for the order" : "Give it with --" + parameter.option_name());
}

}  // namespace beadwise
