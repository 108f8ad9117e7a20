#include "app/manual.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "app/help.hpp"
#include "core/version.hpp"

namespace beadwise {
namespace {

/// Escapes text for roff, and keeps its line breaks.
std::string verbatim(std::string text) {
  for (const auto& [plain, escaped] : {std::pair("\\", "\\e"), {"-", "\\-"}, {"\n", "\n\\&"}})
    boost::replace_all(text, plain, escaped);
  return ".nf\n\\&" + text + "\n.fi\n";
}

}  // namespace

std::string man_page() {
  std::string page = fmt::format(
      ".\\\" -*- coding: utf-8 -*-\n"
      ".TH BEADWISE 1 \"\" \"{}\"\n"
      ".SH NAME\nbeadwise \\- tell how strong a 3D-printed part will be\n"
      ".SH DESCRIPTION\n{}"
      ".SH COMMANDS\nIn a deck each command is a table, and each option a key with underscores.\n",
      program_signature(), verbatim(program_help()));
  for (const Command& command : commands())
    page += fmt::format(".SS {}\n{}", command.name, verbatim(command_help(command)));
  return page + ".SH ENVIRONMENT\nOMP_NUM_THREADS sets the number of threads, which changes no result.\n";
}

std::string bash_completion() {
  std::string cases;
  for (const Command& command : commands()) {
    std::string options = "--help --json";
    for (const Parameter& parameter : command.parameters) {
      if (parameter.is_operand()) continue;
      options += " --" + parameter.option_name();
      if (!parameter.choices.empty())
        cases += fmt::format("    \"{} --{} \"*) words='{}' ;;\n", command.name, parameter.option_name(),
                             join(parameter.choices, " "));
    }
    cases += fmt::format("    \"{} \"*\" -\"*) words='{}' ;;\n", command.name, options);
  }
  return fmt::format(R"(_beadwise() {{
  local words=
  case "${{COMP_WORDS[1]}} $3 $2" in
{}  esac
  [ "$COMP_CWORD" = 1 ] && words='{}'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _beadwise beadwise
)",
                     cases, join(names_in(commands()), " "));
}

}  // namespace beadwise
