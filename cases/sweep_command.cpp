#include <fmt/core.h>

#include "cases/card_inputs.hpp"
#include "cases/commands.hpp"
#include "cases/progress.hpp"
#include "cases/setting_grid.hpp"
#include "cases/stress_inputs.hpp"
#include "cases/summaries.hpp"
#include "cases/sweep_store.hpp"
#include "core/checksum.hpp"
#include "core/input_record.hpp"
#include "core/json_text.hpp"
#include "core/version.hpp"
#include "materials/card_file.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

/// Returns what went wrong in any process of the team.
std::string work_together(const Team& team, const std::function<void()>& work) {
  std::string failure;
  try {
    work();
  } catch (const std::exception& error) {
    failure = error.what();
  }
  return team.first_failure(failure);
}

std::string folder_name(const Arguments& arguments, const Node& models, const InputRecord& inputs) {
  Node values = arguments.values();
  values.set("output", "");
  std::string all = program_signature() + to_json_line(values) + to_json_line(models);
  for (const auto& [path, hash] : inputs.hashes()) {
    if (hash.empty())
      throw InputError({path}, "a sweep cannot tell whether a pipe has changed", "Save it as a file");
    all += path + hash;
  }
  return "cases-" + sha256_of_text(all).substr(0, 16);
}

Report report_of(const SweepCases& cases, const SweepStore::Tally& tally, Basis basis) {
  Report report{.json = Node::table({{"envelopes", cases.size()},
                                     {"cases", cases.size() * cases.rows_each()},
                                     {"failed", tally.failed},
                                     {"extrapolated", tally.extrapolated},
                                     {"strongest", tally.strongest},
                                     {"weakest", tally.weakest},
                                     {"findings", findings_node(cases.findings())}}),
                .exit_status = tally.failed > 0 ? 1 : 0,
                .verdict = fmt::format("Of {}, {} could not be made and {} lie outside the calibrated range.",
                                       count_of(cases.size(), "envelope"), tally.failed, tally.extrapolated)};
  const auto extreme = [](const Node& own) {
    return fmt::format("{} (case {}{})", format_number(round_down(own.at("reserve_factor").number(), 4)),
                       own.at("case").count(), own.at("extrapolated").flag() ? ", extrapolated" : "");
  };
  const bool loaded = tally.weakest.kind() != Node::Kind::null;
  if (loaded) {
    report.verdict += fmt::format(" Their reserve factors on {} run from {} to {}.", describe(basis),
                                  extreme(tally.weakest), extreme(tally.strongest));
    report.json.set("reserve_factor", tally.weakest.at("reserve_factor"));
  }
  if (tally.failed > 0)
    report.verdict +=
        fmt::format(" The first that failed is case {}: {}", tally.first_failure.at("case").count(),
                    tally.first_failure.at("error").text());
  const bool has_gap = std::ranges::any_of(cases.findings(), &Finding::leaves_gap);
  if (has_gap) report.verdict += " Some stresses are NOT CHECKED.";
  report.alarming =
      tally.failed > 0 || has_gap || (loaded && tally.weakest.at("reserve_factor").number() <= 1);
  report.text = fmt::format("Swept {}\n{}{}", count_of(cases.size() * cases.rows_each(), "case"),
                            paragraph(report.verdict), file_findings_text(cases.findings()));
  return report;
}

Report run(const Arguments& arguments, Session& session) {
  const fs::path folder = arguments.path("output");
  const Node models = sweep_models(arguments, session);
  std::optional<InputRecord> inputs(std::in_place);
  const SweepCases cases(arguments, models);
  const fs::path own = folder / folder_name(arguments, models, *inputs);
  inputs.reset();
  session.files.lock(folder);
  const SweepStore store(cases, own);
  session.files.on_commit([backups = store.clear_damaged_batches()](OutputChanges& changes) {
    std::ranges::copy(backups, std::back_inserter(changes.backups));
  });
  if (session.team.size > 1) {
    std::string job = to_json_line(
        Node::table({{"arguments", arguments.values()}, {"models", models}, {"folder", own.string()}}));
    session.team.broadcast(job);
  }
  Progress progress(session, "Batches of the sweep",
                    (store.batches() + session.team.size - 1) / session.team.size);
  const std::string failure =
      work_together(session.team, [&] { store.fill(session.team, [&] { progress.advance(); }); });
  if (!failure.empty())
    throw std::runtime_error(failure + ". The finished cases are kept; run it again to go on.");

  session.kept_folder = own;
  PendingFile& table = session.files.open(folder / "cases.csv");
  const SweepStore::Tally tally = store.gather(table, session.files.open(folder / "envelopes.pvd"));
  session.files.on_commit([folder, own](OutputChanges& changes) {
    for (const fs::path& other : std::vector<fs::path>(fs::directory_iterator(folder), {})) {
      const std::string name = other.filename().string();
      if (name != own.filename() && name.starts_with("cases-") &&
          name.size() == own.filename().string().size() &&
          name.find_first_not_of("0123456789abcdef", 6) == std::string::npos)
        SweepStore::retire(other, changes);
    }
  });
  return report_of(cases, tally, basis_of(arguments));
}

std::string plan(const Arguments& arguments) {
  if (arguments.has("models")) (void)SweepCases(arguments, sweep_models(arguments, {}));
  const auto count = [](std::size_t size, std::string_view noun) {
    return count_of(std::max<std::size_t>(size, 1), noun);
  };
  return fmt::format("{} x {}{} x {} of the criteria x {}", count(arguments.paths("models").size(), "model"),
                     count(sweep_settings(arguments).size(), "setting"),
                     arguments.has("settings") ? " for each row of the table" : "",
                     arguments.items("criteria").size(),
                     count_of(arguments.paths("stresses").size(), "load case"));
}

}  // namespace

void serve_sweeps(const Team& team) {
  for (std::string text; team.broadcast(text), !text.empty();) {
    work_together(team, [&] {
      const Node job = parse_json(text, "");
      const SweepCases cases(Arguments(sweep_command().parameters, job.at("arguments")), job.at("models"));
      SweepStore(cases, job.at("folder").text()).fill(team, [] {});
    });
  }
}

Command sweep_command() {
  using enum Parameter::Kind;
  return {"sweep",
          "Make and check the envelopes of many settings, polymers and criteria",
          "Every combination is a row of cases.csv, and a step of envelopes.pvd for ParaView. A case that "
          "fails is recorded\n"
          "with its cause, and the exit status is then 1. Run again, a sweep goes on where it stopped.\n\n"
          "Example:\n  beadwise sweep abs-mg94 --levels layer_height=0.1mm..0.3mm:5 --levels nozzle=0.4mm "
          "--levels speed=30mm/s,60mm/s -o out",
          std::vector<Parameter>{
              {"models", inputs, "model files, or a built-in one", Parameter::Use::chained, "",
               library_card_names()},
              result_folder_parameter("folder for cases.csv and envelopes.pvd"),
              levels_parameter(),
              {.name = "samples",
               .kind = count,
               .help = "of a Latin hypercube over the ranges that have no count of steps",
               .default_value = "0",
               .possible = {0, SettingSweep::kMostSettings}},
              {.name = "seed", .kind = count, .help = "of the hypercube", .default_value = "0"},
              {"settings", input, "a table of settings, each of which is crossed with the levels"},
              {.name = "criteria",
               .kind = list,
               .help = "of failure",
               .default_value = "ssic",
               .choices = names_in(criterion_kinds()),
               .option = "criterion"},
              {"stresses", inputs, "a file for each load case, as for `check`"},
              build_direction_parameter(),
              basis_parameter(),
              {.name = "divisions",
               .kind = count,
               .help = "of each quarter of an envelope's surface; 0 writes none",
               .default_value = "8",
               .possible = {0, 64}}} +
              reading_parameters(),
          "sweep",
          run,
          plan};
}

}  // namespace beadwise
