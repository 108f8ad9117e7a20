#include "cases/deck/deck_run.hpp"

#include <fmt/core.h>

#include "cases/deck/run_report.hpp"
#include "core/version.hpp"
#include "io/checksum.hpp"
#include "io/json_text.hpp"
#include "io/text_reader.hpp"
#include "io/toml_text.hpp"
#include "learn/model/model_file.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRecordVersion = 1;

Node named_inputs(const Deck& deck) {
  Node names = Node::list();
  for (const DeckStep& step : deck.steps) {
    for (const fs::path& path : step.arguments.input_files()) names.push(path.string());
  }
  return names;
}

/// What must be the same for a result to be used again, apart from the files' contents.
Node identity_of(const Deck& deck, bool with_report) {
  return Node::table({{"version", kRecordVersion},
                      {"program", program_signature()},
                      {"deck", deck.resolved},
                      {"named_inputs", named_inputs(deck)},
                      {"report", with_report}});
}

/// A file's hash, or how many files and bytes a folder has.
std::string fingerprint_of(const fs::path& path) {
  if (!fs::is_directory(path)) return sha256_of(path);
  std::array<std::uintmax_t, 2> sums{};
  for (auto entry = fs::recursive_directory_iterator(path); entry != fs::end(entry); ++entry) {
    if (is_backup(entry->path())) entry.disable_recursion_pending();
    if (entry->is_regular_file()) sums = {sums[0] + 1, sums[1] + entry->file_size()};
  }
  return fmt::format("{} files, {} bytes", sums[0], sums[1]);
}

/// Refuses a step that leaves its model, card or coupons to an earlier one which makes none.
void require_sources(const Deck& deck, const DeckStep& step) {
  for (const Parameter& parameter : step.command->parameters) {
    if (parameter.use != Parameter::Use::chained || parameter.accepts.empty()) continue;
    // A model or a card that an earlier step has read stays for later ones too.
    const auto gives = [&](const DeckStep& earlier) {
      return std::ranges::count(parameter.accepts, earlier.command->makes) > 0 ||
             (parameter.accepts[0] != Product::coupons &&
              (earlier.arguments.has(parameter.name) || earlier.arguments.has("source")));
    };
    if (std::none_of(deck.steps.data(), &step, gives))
      step.arguments.require(parameter.name, "no earlier step makes one");
  }
}

/// The command's description of its work for a dry run; empty if it gives none.
std::string plan_of(const DeckStep& step) {
  try {
    return step.command->plan != nullptr ? step.command->plan(step.arguments) + "; " : "";
  } catch (const InputError& error) {
    step.arguments.restate(error);
  }
}

/// Runs a step. A [fit] step that equals the batch's previous one reuses its result.
Report run_step(const DeckStep& step, Session& session, SharedFit& shared) {
  if (step.command->makes != Product::model || !step.arguments.has("coupons") || session.polymer)
    return session.run(*step.command, step.arguments);
  Node values = step.arguments.values();
  values.set("output", "");
  for (const fs::path& path : step.arguments.input_files()) values.set(path.string(), sha256_of(path));
  if (const std::string key = to_json_line(values); key != shared.key) {
    Report report = session.run(*step.command, step.arguments);
    shared = {key, session.model, session.exhibits.coupons, std::move(report)};
  } else {
    session.model = shared.model;
    session.exhibits.coupons = shared.coupons;
    session.files.write(step.arguments.path("output"), to_json(to_node(*shared.model)));
  }
  return shared.report;
}

/// Retires the files of the folder's previous run if this deck supersedes it, which it does if its first step
/// comes no later in `commands()` than the first step of that run. A deck that starts at a later step builds
/// on the previous run, whose files then stay.
void retire_superseded_run(const Deck& deck, const fs::path& folder, OutputFiles& files) {
  try {
    const Node record = read_json(folder / "run.json");
    for (const Command& command : commands()) {
      if (&command == deck.steps.front().command) break;
      if (record.at("deck").find(command.step_name()) != nullptr) return;
    }
    for (const Node& output : record.at("outputs").entries()) {
      const fs::path name = fs::path(output.key()).lexically_normal();
      if (!name.empty() && name.is_relative() && *name.begin() != "..") files.retire(folder / name);
    }
  } catch (const InputError&) {
    // No deck has run here.
  }
}

}  // namespace

Node summary_of(const Report& report) {
  const double reserve =
      std::isfinite(report.reserve_factor) ? round_down(report.reserve_factor, 6) : kMissing;
  return Node::table(
      {{"exit_status", report.exit_status}, {"reserve_factor", reserve}, {"verdict", report.verdict}});
}

Report run_deck(const Deck& deck, const fs::path& folder, bool with_report, Session& session,
                SharedFit& shared) {
  session.name = deck.name;
  session.in_deck = true;
  session.files.lock(folder);
  retire_superseded_run(deck, folder, session.files);
  session.note_input(deck.path);
  for (const Node names = named_inputs(deck); const Node& name : names.items())
    session.note_input(name.text());
  Report whole;
  std::vector<Report> reports;
  for (const DeckStep& step : deck.steps) {
    const Report& report = reports.emplace_back(run_step(step, session, shared));
    whole.text += (whole.text.empty() ? "" : "\n") + report.text;
    whole.verdict += (whole.verdict.empty() || report.verdict.empty() ? "" : " ") + report.verdict;
    whole.json.set(step.command->step_name(), report.json);
    whole.reserve_factor = std::fmin(whole.reserve_factor, report.reserve_factor);
    whole.exit_status = std::max(whole.exit_status, report.exit_status);
  }
  Node record = identity_of(deck, with_report);
  record.set("summary", summary_of(whole));
  Node& read = record.set("inputs", Node::table());
  for (const auto& [path, hash] : session.input_hashes) {
    if (fs::exists(path)) read.push(hash, path);
  }
  if (with_report) session.files.write(folder / "report.html", run_report(deck, reports, session, record));
  session.files.retire(folder / "report.html");
  Node& written = record.set("outputs", Node::table());
  for (const auto& [path, hash] : session.files.hashes())
    written.push(hash, fs::path(path).lexically_relative(folder).string());
  Node& kept = record.set("folders", Node::table());
  if (!session.kept_folder.empty())
    kept.push(fingerprint_of(session.kept_folder), session.kept_folder.lexically_relative(folder).string());
  session.files.write(folder / "run.json", to_json(record));
  return whole;
}

std::optional<Node> finished_run(const Deck& deck, const fs::path& folder, bool with_report) {
  try {
    const Node record = read_json(folder / "run.json");
    const auto is_same = [&](const Node& entry) { return to_json(record.at(entry.key())) == to_json(entry); };
    const auto unchanged = [&](const char* files, const fs::path& base) {
      return std::ranges::all_of(record.at(files).entries(), [&](const Node& file) {
        return !file.text().empty() && fingerprint_of(base / file.key()) == file.text();
      });
    };
    if (const Node identity = identity_of(deck, with_report);
        std::ranges::all_of(identity.entries(), is_same) && unchanged("inputs", "") &&
        unchanged("outputs", folder) && unchanged("folders", folder))
      return record.at("summary");
  } catch (const InputError&) {
    // Without a whole record the deck is run again.
  }
  return std::nullopt;
}

Report plan_deck(const Deck& deck) {
  Report report{one_line(deck.path.string()) + " would run:\n", deck.resolved};
  std::vector<std::vector<std::string>> rows;
  for (const DeckStep& step : deck.steps) {
    const auto& [command, arguments] = step;
    require_sources(deck, step);
    std::vector<std::string> names;
    for (const fs::path& path : arguments.input_files()) {
      if (!fs::is_fifo(path)) open_input(path);
      names.push_back(path.string());
    }
    const std::string reads = names.size() > 3 ? count_of(names.size(), "file") : join(names);
    rows.push_back(
        {"[" + command->step_name() + "]",
         one_line(fmt::format("{}{}writes {}", plan_of(step), reads.empty() ? "" : "reads " + reads + "; ",
                              arguments["output"].text()))});
  }
  report.text += align_columns(rows);
  return report;
}

}  // namespace beadwise
