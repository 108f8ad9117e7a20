#include "app/program.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <exception>

#include "app/command_line.hpp"
#include "app/help.hpp"
#include "app/manual.hpp"
#include "app/signal_pause.hpp"
#include "cases/commands/session.hpp"
#include "cases/reports/summaries.hpp"
#include "core/version.hpp"
#include "io/json_text.hpp"

namespace beadwise {
namespace {

constexpr int kBadInput = 2;

std::string written_text(const std::vector<std::string>& files) {
  if (files.empty()) return "";
  if (files.size() <= 2) return "Wrote " + one_line(join(files, " and ")) + "\n";
  constexpr std::size_t kMostNamed = 7;
  std::vector<std::string> names;
  for (const std::string& file : std::span(files).first(std::min(files.size(), kMostNamed))) {
    names.push_back(std::filesystem::path(file).filename().string());
  }
  const std::string folder = std::filesystem::path(files.front()).parent_path().string();
  return fmt::format("\nWrote {} to {}\n{}", count_of(files.size(), "file"),
                     one_line(folder.empty() ? "." : folder),
                     paragraph(join(names) + (files.size() > kMostNamed ? ", ..." : "")));
}

/// On a terminal, one line is updated in place. In a log, each quarter of the work gets a line.
void show_progress(std::string_view stage, std::size_t done, std::size_t total) {
  if (isatty(STDERR_FILENO) != 0) {
    fmt::print(stderr, "\r{}: {} of {}\x1b[K{}", stage, done, total, done == total ? "\r\x1b[K" : "");
  } else if (4 * done / total != 4 * (done - 1) / total) {
    fmt::print(stderr, "{}: {} of {}\n", stage, done, total);
  }
}

int run(std::vector<std::string> words, const Team& team) {
  if (words.empty()) {
    fmt::print(stderr, "{}", program_help());
    return kBadInput;
  }
  if (words.size() > 1 && words[0] == "help") words = {words[1], "--help"};
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help" || words[0] == "--version") {
    fmt::print("{}", words[0] == "--version" ? program_signature() + "\n" : program_help());
    return 0;
  }
  if (words[0] == "--man" || words[0] == "--completion") {
    fmt::print("{}", words[0] == "--man" ? man_page() : bash_completion());
    return 0;
  }
  const Command& command = choose(commands(), words[0], "command", {});
  const CommandLine line = parse_command_line(command, {words.begin() + 1, words.end()});
  if (line.help) {
    fmt::print("{}", command_help(command));
    return 0;
  }
  Session session{.team = team};
  if (!line.json) session.progress.report = show_progress;
  session.progress.is_cancelled = SignalPause::holds_signal;
  session.hold_signals = [](const std::function<void()>& work) {
    const SignalPause pause;
    work();
  };
  session.announce = [](const Node& event) {
    fmt::print("{}", to_json_line(event));
    std::fflush(stdout);
  };
  Report report = session.run(command, Arguments(command.parameters, line.values));
  const OutputChanges changes = session.commit();
  if (report.json.kind() == Node::Kind::table) {
    report.json.set("files", Node::list(changes.written));
    if (!changes.backups.empty()) report.json.set("backups", Node::list(changes.backups));
  }
  const bool as_json = line.json && report.json.kind() != Node::Kind::null;
  fmt::print("{}", as_json ? to_json(report.json)
                           : report.text + written_text(changes.written) + displaced_text(changes));
  if (as_json && report.json.kind() != Node::Kind::table)
    fmt::print(stderr, "{}", displaced_text({.backups = changes.backups}));
  return std::fflush(stdout) == 0 ? report.exit_status : 1;
}

}  // namespace

int run_command_line(const std::vector<std::string>& words, const Team& team) {
  try {
    return run(words, team);
  } catch (const std::exception& error) {
    // Unwinding has cleaned up. The caller's shell must see that a signal ended the run.
    SignalPause::raise_held_signal();
    std::fprintf(stderr, "beadwise: %s\n", error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? kBadInput : 1;
  }
}

}  // namespace beadwise
