#include "app/command_line.hpp"

#include <boost/program_options.hpp>

namespace beadwise {
namespace {

namespace po = boost::program_options;
using Kind = Parameter::Kind;
using Words = std::vector<std::string>;

bool repeats(const Parameter& parameter) {
  return parameter.kind == Kind::list || parameter.kind == Kind::map || parameter.kind == Kind::inputs;
}

Node value_of(const Parameter& parameter, const po::variable_value& given) {
  const Position where =
      parameter.is_operand() ? Position() : Position{"--" + parameter.option_name(), 0, true};
  if (parameter.kind == Kind::flag) return Node(true).placed(where);
  if (!repeats(parameter)) return Node(given.as<std::string>()).placed(where);
  Node result = parameter.kind == Kind::map ? Node::table() : Node::list();
  for (const std::string& word : given.as<Words>()) {
    const std::size_t equals = word.find('=');
    if (parameter.kind != Kind::map) {
      result.push(Node(word).placed(where), parameter.name);
    } else if (equals == std::string::npos) {
      throw InputError(where, quote(word) + " has no equals sign", "Write it as KEY=VALUE");
    } else {
      result.push(Node(word.substr(equals + 1)).placed(where), std::string(trim(word.substr(0, equals))));
    }
  }
  return std::move(result).placed(where);
}

po::variables_map parse(const Command& command, const Words& words) {
  po::options_description options;
  po::positional_options_description operands;
  options.add_options()("help,h", "")("json", "");
  for (const Parameter& parameter : command.parameters) {
    const std::string name = parameter.option_name() + (parameter.name == "output" ? ",o" : "");
    if (parameter.kind == Kind::flag) {
      options.add_options()(name.c_str(), "");
    } else if (repeats(parameter)) {
      options.add_options()(name.c_str(), po::value<Words>());
    } else {
      options.add_options()(name.c_str(), po::value<std::string>());
    }
    if (parameter.is_operand()) operands.add(name.c_str(), repeats(parameter) ? -1 : 1);
  }
  // An abbreviation that works today could become ambiguous tomorrow.
  const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  po::variables_map given;
  try {
    po::store(po::command_line_parser(words).options(options).positional(operands).style(style).run(), given);
  } catch (const po::too_many_positional_options_error&) {
    throw InputError({}, "there are too many operands",
                     "Join each number to its unit, like 0.2mm, and quote paths with spaces");
  } catch (const po::error& error) {
    throw InputError({}, error.what(), "See beadwise " + command.name + " --help");
  }
  return given;
}

}  // namespace

CommandLine parse_command_line(const Command& command, const Words& words) {
  const po::variables_map given = parse(command, words);
  CommandLine line{.help = given.count("help") > 0, .json = given.count("json") > 0};
  for (const Parameter& parameter : command.parameters) {
    if (given.count(parameter.option_name()) > 0)
      line.values.set(parameter.name, value_of(parameter, given[parameter.option_name()]));
  }
  return line;
}

}  // namespace beadwise
