#include "cases/commands/command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ingest/lab/file_names.hpp"
#include "materials/setting.hpp"
#include "materials/spool_library.hpp"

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

bool Parameter::is_built_in(const std::filesystem::path& value) const {
  return std::ranges::count(choices, fold(value.string())) > 0 ||
         (takes_polymer_name && is_polymer_name(value));
}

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

std::vector<std::filesystem::path> Arguments::paths(std::string_view name) const {
  std::vector<std::filesystem::path> result;
  for (const Node& item : items(name)) {
    std::ranges::copy(declared(name).is_built_in(item.text())
                          ? std::vector<std::filesystem::path>{item.text()}
                          : files_at(item.text()),
                      std::back_inserter(result));
  }
  return result;
}

std::vector<std::filesystem::path> Arguments::input_files() const {
  std::vector<std::filesystem::path> files;
  for (const Parameter& parameter : parameters_) {
    if (!has(parameter.name) ||
        (parameter.kind != Parameter::Kind::input && parameter.kind != Parameter::Kind::inputs))
      continue;
    for (const std::filesystem::path& file : parameter.kind == Parameter::Kind::input
                                                 ? std::vector{path(parameter.name)}
                                                 : paths(parameter.name)) {
      if (!parameter.is_built_in(file)) files.push_back(file);
    }
  }
  return files;
}

std::vector<double> Arguments::angles(std::string_view name) const {
  constexpr std::size_t kMostAngles = 360;
  std::vector<double> result;
  for (const Node& item : items(name)) {
    std::string text = item.kind() == Node::Kind::number ? format_number(item.number(), 0) : item.text();
    // "22,5" could be one angle or two.
    if (text.find(',') != std::string::npos && parse_number(text) && !text.starts_with("0,90")) {
      item.refuse(quote(text) + " could be one angle or two",
                  "Write a decimal point, and a slash between angles");
    }
    std::ranges::replace(text, '/', ',');
    for (std::string piece : split(text, ',')) {
      // Either prefix is two bytes long.
      const std::size_t prefix_size = piece.starts_with("±") || piece.starts_with("+-") ? 2 : 0;
      piece.erase(0, prefix_size);
      const auto degrees = parse_number(piece);
      result.push_back(degrees ? *degrees * kDegree
                               : parse_quantity(piece, Dimension::angle, name, item.where()));
      require_within(result.back(), kPossibleRasterAngle, Dimension::angle, name, item.where());
      if (prefix_size > 0) result.push_back(-result.back());
    }
  }
  if (has(name) && (result.empty() || result.size() > kMostAngles))
    values_.at(name).refuse("needs 1 to 360 angles", "Write them like 45/-45");
  return result;
}

std::string Command::step_name() const {
  std::string text = name;
  std::ranges::replace(text, '-', '_');
  return text;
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

std::string option_spelling(const std::vector<Parameter>& parameters, const ParameterMention& mention) {
  const auto found = std::ranges::find(parameters, mention.name, &Parameter::name);
  return "--" + (found != parameters.end() ? *found : Parameter{mention.name}).option_name() +
         (mention.value.empty() ? "" : " " + mention.value);
}

std::string Arguments::spell(const ParameterMention& mention) const {
  const bool in_deck = !values_.key().empty();
  if (!in_deck) return option_spelling(parameters_, mention);
  const auto found = std::ranges::find(parameters_, mention.name, &Parameter::name);
  if (mention.value.empty()) return mention.name;
  const auto quoted = [](const std::string& text) { return text.starts_with('"') ? text : '"' + text + '"'; };
  const std::size_t equals = mention.value.find('=');
  if (found == parameters_.end() || found->kind != Parameter::Kind::map || equals == std::string::npos)
    return mention.name + " = " + quoted(mention.value);
  return fmt::format("{} = {{ {} = {} }}", mention.name, mention.value.substr(0, equals),
                     quoted(mention.value.substr(equals + 1)));
}

void Arguments::restate(const InputError& error) const {
  const std::string remedy =
      error.remedy().text([this](const ParameterMention& mention) { return spell(mention); });
  const auto* fault = dynamic_cast<const ParameterError*>(&error);
  if (fault != nullptr && std::ranges::count(parameters_, fault->name(), &Parameter::name) > 0) {
    if (const auto* missing = dynamic_cast<const MissingParameter*>(fault))
      require(fault->name(), missing->reason());
    if (has(fault->name())) values_.at(fault->name()).refuse(fault->predicate(), remedy);
  }
  throw InputError(error.where(), error.problem(), remedy);
}

void Arguments::restate(std::vector<Finding>& findings) const {
  for (Finding& finding : findings) {
    if (finding.wording)
      finding.message =
          finding.wording->text([this](const ParameterMention& mention) { return spell(mention); });
  }
}

}  // namespace beadwise
