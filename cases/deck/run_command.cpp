#include <fmt/core.h>

#include <set>

#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/deck/deck_run.hpp"
#include "io/tables/records.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

Deck deck_of(const fs::path& path, const fs::path& folder, const Arguments& arguments) {
  return read_deck(path, folder, arguments.has("set") ? arguments["set"] : Node::table());
}

/// The output folder of each deck: its path, without the extension, relative to the folder that holds all the
/// decks.
std::vector<fs::path> folder_names(const std::vector<fs::path>& decks) {
  const auto whole = [](const fs::path& path) { return fs::absolute(path).lexically_normal(); };
  fs::path root = whole(decks[0]).parent_path();
  for (const fs::path& deck : decks) {
    while (*whole(deck).lexically_relative(root).begin() == "..") root = root.parent_path();
  }
  std::vector<fs::path> names;
  std::set<fs::path> seen;
  for (const fs::path& deck : decks) {
    if (!seen.insert(names.emplace_back(whole(deck).lexically_relative(root).replace_extension())).second)
      throw InputError({deck.string()}, "two decks have this name", "Give each deck once");
  }
  return names;
}

/// Runs one deck of a batch, unless it is finished and unchanged, and returns its summary. Bad input becomes
/// that deck's result. Any other error, such as a full disk, ends the batch.
Node outcome_of(const fs::path& path, const fs::path& folder, const Arguments& arguments, Session& batch,
                SharedFit& shared, Report& report) {
  try {
    const Deck deck = deck_of(path, folder, arguments);
    if (arguments.flag("dry_run")) {
      report.text += plan_deck(deck).text;
      return summary_of({});
    }
    if (const auto summary = finished_run(deck, folder, !arguments.flag("no_report"))) return *summary;
    Session session{
        .progress = batch.progress.unreported(), .hold_signals = batch.hold_signals, .team = batch.team};
    const Report finished = run_deck(deck, folder, !arguments.flag("no_report"), session, shared);
    const OutputChanges changes = session.commit();
    batch.files.on_commit([changes](OutputChanges& all) {
      std::ranges::copy(changes.backups, std::back_inserter(all.backups));
      std::ranges::copy(changes.removed, std::back_inserter(all.removed));
    });
    return summary_of(finished);
  } catch (const InputError& error) {
    return summary_of({.exit_status = 2, .verdict = error.what()});
  }
}

Report run_batch(const std::vector<fs::path>& decks, const Arguments& arguments, Session& session) {
  const fs::path folder = arguments.path("output");
  const std::vector<fs::path> names = folder_names(decks);
  if (!arguments.flag("dry_run")) session.files.lock(folder);
  StepCounter progress(session.progress, "Decks", decks.size());
  SharedFit shared;
  Report report;
  Node records = Node::list();
  std::size_t faults = 0;
  for (std::size_t i = 0; i < decks.size(); ++i) {
    Node record = Node::table({{"deck", names[i].string()}});
    for (const Node outcome = outcome_of(decks[i], folder / names[i], arguments, session, shared, report);
         const Node& entry : outcome.entries())
      record.set(entry.key(), entry);
    if (const std::size_t status = record.at("exit_status").count(); status != 0) {
      ++faults;
      report.exit_status = std::max(report.exit_status, static_cast<int>(status));
      report.text +=
          fmt::format("{}: {}\n", one_line(names[i].string()), one_line(record.at("verdict").text()));
    }
    records.push(record);
    progress.advance();
  }
  report.text += fmt::format("{} of {} had a fault.\n", faults, count_of(decks.size(), "deck"));
  if (!arguments.flag("dry_run")) session.files.write(folder / "decks.csv", records_csv(records));
  report.json.set("decks", records);
  return report;
}

Report run(const Arguments& arguments, Session& session) {
  std::vector<fs::path> decks = arguments.paths("decks");
  const bool named_alone = decks.size() == 1 && decks[0] == arguments.items("decks")[0].text();
  if (!named_alone) {
    std::erase_if(decks, [&](const fs::path& path) {
      return extension_of(path) != ".toml" &&
             std::ranges::count(arguments["decks"].items(), path.string(), &Node::text) == 0;
    });
    if (decks.empty()) arguments["decks"].refuse("has no .toml file", "Check the path");
    return run_batch(decks, arguments, session);
  }
  const Deck deck = deck_of(decks[0], arguments.path("output"), arguments);
  SharedFit shared;
  return arguments.flag("dry_run")
             ? plan_deck(deck)
             : run_deck(deck, arguments.path("output"), !arguments.flag("no_report"), session, shared);
}

}  // namespace

Command run_command() {
  using enum Parameter::Kind;
  return {"run",
          "Run the steps of input decks, and write a report of each",
          "Each table of a deck is a step with the name and options of a command; write --layer-height\n"
          "as layer_height. A step uses the model or card that an earlier step made. If there are\n"
          "several decks, each gets a folder and a row in decks.csv. A deck that fails does not stop\n"
          "the rest, and a deck that is finished and unchanged is not run again.\n\n"
          "Examples:\n"
          "  beadwise run deck.toml --set fit.coupons=coupons.csv -o results\n"
          "  beadwise run decks/ -o results",
          {{"decks", inputs, "input decks (.toml), or folders of them", Parameter::Use::operand},
           output_parameter("folder for the results"),
           {"set", map, "a value in place of the deck's, with its key as STEP.KEY"},
           {"dry_run", flag, "check the decks and say what they would do"},
           {"no_report", flag, "leave out report.html, and save the time of its held-out scores"}},
          "",
          run};
}

}  // namespace beadwise
