#include "app/help.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace beadwise {
namespace {

using Kind = Parameter::Kind;

std::string value_name(const Parameter& parameter) {
  switch (parameter.kind) {
    case Kind::flag:
      return "";
    case Kind::map:
      return " KEY=VALUE";
    case Kind::count:
      return " N";
    case Kind::quantity:
      return " " +
             to_upper(std::string(
                 describe(parameter.dimension).name.substr(0, describe(parameter.dimension).name.find(' '))));
    case Kind::input:
    case Kind::inputs:
    case Kind::output:
      return parameter.choices.empty() ? " PATH" : " NAME|PATH";
    default:
      return parameter.choices.empty() ? " TEXT" : " NAME";
  }
}

std::string spelling(const Parameter& parameter) {
  if (parameter.use == Parameter::Use::optional_operand) return "[" + to_upper(parameter.name) + "]";
  if (parameter.is_operand()) return to_upper(parameter.name) + (parameter.kind == Kind::inputs ? "..." : "");
  return (parameter.name == "output" ? "-o" : "--" + parameter.option_name()) + value_name(parameter);
}

std::string explanation(const Parameter& parameter) {
  std::string text = parameter.help;
  if (!parameter.choices.empty()) text += " [" + join(parameter.choices, " | ") + "]";
  if (!parameter.default_value.empty()) text += " (default: " + parameter.default_value + ")";
  if (parameter.kind == Kind::list || parameter.kind == Kind::map) text += " (repeatable)";
  return text;
}

}  // namespace

std::string program_help() {
  std::vector<std::vector<std::string>> rows;
  for (const Command& command : commands()) rows.push_back({command.name, command.summary});
  return "beadwise tells how strong a 3D-printed (FFF) part will be.\n\n"
         "Usage: beadwise COMMAND [options]\n\n" +
         align_columns(rows) +
         "\n`beadwise COMMAND --help` explains a command. Values carry units, like 0.2mm.\n"
         "Exit status: 0 done, 2 bad input or usage, 1 anything else.\n";
}

std::string command_help(const Command& command) {
  constexpr std::size_t kHelpWidth = 70;
  std::string usage = "Usage: beadwise " + command.name;
  std::vector<std::vector<std::string>> rows;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.use != Parameter::Use::optional) usage += " " + spelling(parameter);
    std::string name = spelling(parameter);
    for (const std::string& line : wrap(explanation(parameter), kHelpWidth))
      rows.push_back({std::exchange(name, ""), line});
  }
  rows.push_back({"--json", "print the report as JSON, and nothing else"});
  return fmt::format("{}.\n\n{} [options]\n\n{}\n{}\n", command.summary, usage, align_columns(rows),
                     command.details);
}

}  // namespace beadwise
