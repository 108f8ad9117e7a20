#include <fmt/core.h>

#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/level_inputs.hpp"
#include "cases/commands/arguments/stress_inputs.hpp"
#include "cases/commands/arguments/sweep_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/sweep/sweep_store.hpp"
#include "core/version.hpp"
#include "io/checksum.hpp"
#include "io/json_text.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

/// Runs `work` in this process and waits for the rest of the team. Returns the first error message of any
/// process, or an empty text if all succeeded.
std::string work_together(const Team& team, const std::function<void()>& work) {
  std::string failure;
  try {
    work();
  } catch (const std::exception& error) {
    failure = error.what();
  }
  return team.first_failure(failure);
}

/// Names the folder of batches by a hash of all that the results depend on, so that only an identical sweep
/// resumes from it.
std::string folder_name(const Arguments& arguments, const Node& models, const SweepInputs& inputs) {
  Node values = arguments.values();
  values.set("output", "");
  std::string all = program_signature() + to_json_line(values) + to_json_line(models);
  for (const auto& [path, hash] : inputs.hashes) {
    if (hash.empty())
      throw InputError({path}, "a sweep cannot tell whether a pipe has changed", "Save it as a file");
    all += path + hash;
  }
  return "cases-" + sha256_of_text(all).substr(0, 16);
}

/// The table's errors always spell options as the command line does, so that every process writes the same
/// rows.
SweepTable table_of(Sweep sweep) {
  return {std::move(sweep), [parameters = sweep_command().parameters](const ParameterMention& mention) {
            return option_spelling(parameters, mention);
          }};
}

Report report_of(const SweepTable& cases, const SweepStore::Tally& tally,
                 const std::vector<Finding>& findings) {
  Report report{.json = Node::table({{"envelopes", cases.size()},
                                     {"cases", cases.size() * cases.rows_each()},
                                     {"failed", tally.failed},
                                     {"extrapolated", tally.extrapolated},
                                     {"strongest", tally.strongest},
                                     {"weakest", tally.weakest},
                                     {"findings", findings_node(findings)}}),
                .exit_status = tally.failed > 0 ? 1 : 0,
                .verdict = fmt::format("Of {}, {} could not be made and {} lie outside the calibrated range.",
                                       count_of(cases.size(), "envelope"), tally.failed, tally.extrapolated)};
  const auto extreme = [](const Node& found) {
    return fmt::format("{} (case {}{})", format_number(round_down(found.at("reserve_factor").number(), 4)),
                       found.at("case").count(), found.at("extrapolated").flag() ? ", extrapolated" : "");
  };
  const bool loaded = tally.weakest.kind() != Node::Kind::null;
  if (loaded) {
    report.verdict +=
        fmt::format(" Their reserve factors, on the basis that the table gives, run from {} to {}.",
                    extreme(tally.weakest), extreme(tally.strongest));
    report.reserve_factor = tally.weakest.at("reserve_factor").number();
    report.json.set("reserve_factor", tally.weakest.at("reserve_factor"));
  }
  if (tally.failed > 0)
    report.verdict +=
        fmt::format(" The first that failed is case {}: {}", tally.first_failure.at("case").count(),
                    tally.first_failure.at("error").text());
  const bool has_gap = std::ranges::any_of(findings, &Finding::leaves_gap);
  if (has_gap) report.verdict += " Some stresses are NOT CHECKED.";
  report.alarming =
      tally.failed > 0 || has_gap || (loaded && tally.weakest.at("reserve_factor").number() <= 1);
  report.text = fmt::format("Swept {}\n{}{}", count_of(cases.size() * cases.rows_each(), "case"),
                            paragraph(report.verdict), file_findings_text(findings));
  return report;
}

Report run(const Arguments& arguments, Session& session) {
  const fs::path folder = arguments.path("output");
  const Node models = sweep_models(arguments, session);
  SweepInputs inputs = read_sweep_inputs(arguments, models, session);
  const fs::path case_folder = folder / folder_name(arguments, models, inputs);
  const SweepTable cases = table_of(std::move(inputs.sweep));
  session.files.lock(folder);
  const SweepStore store(cases, case_folder);
  session.files.on_commit([backups = store.clear_damaged_batches()](OutputChanges& changes) {
    std::ranges::copy(backups, std::back_inserter(changes.backups));
  });
  if (session.team.size > 1) {
    std::string job = to_json_line(Node::table(
        {{"arguments", arguments.values()}, {"models", models}, {"folder", case_folder.string()}}));
    session.team.broadcast(job);
  }

  const std::string failure =
      work_together(session.team, [&] { store.fill(session.team, session.progress); });
  if (!failure.empty())
    throw std::runtime_error(failure + ". The finished cases are kept; run it again to go on.");

  session.kept_folder = case_folder;
  PendingFile& table = session.files.open(folder / "cases.csv");
  const SweepStore::Tally tally = store.gather(table, session.files.open(folder / "envelopes.pvd"));
  session.files.on_commit([folder, case_folder](OutputChanges& changes) {
    for (const fs::path& other : std::vector<fs::path>(fs::directory_iterator(folder), {})) {
      const std::string name = other.filename().string();
      if (name != case_folder.filename() && name.starts_with("cases-") &&
          name.size() == case_folder.filename().string().size() &&
          name.find_first_not_of("0123456789abcdef", 6) == std::string::npos)
        SweepStore::retire(other, changes);
    }
  });
  return report_of(cases, tally, inputs.findings);
}

std::string plan(const Arguments& arguments) {
  if (Session session; arguments.has("models"))
    read_sweep_inputs(arguments, sweep_models(arguments, session), session);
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
      Session session;
      const Arguments arguments(sweep_command().parameters, job.at("arguments"));
      const SweepTable cases = table_of(read_sweep_inputs(arguments, job.at("models"), session).sweep);
      SweepStore(cases, job.at("folder").text()).fill(team, {});
    });
  }
}

Command sweep_command() {
  using enum Parameter::Kind;
  Parameter models = any_material_parameter("models", {Product::model, Product::card});
  models.kind = inputs;
  return {
      "sweep",
      "Make and check the envelopes of many settings, polymers and criteria",
      "Every combination is a row of cases.csv, and a time step of envelopes.pvd for ParaView.\n"
      "A case that cannot be computed is recorded with its cause, and the exit status is then 1.\n"
      "A sweep that is run again resumes where it stopped.\n\n"
      "Example:\n"
      "  beadwise sweep abs-mg94 --levels layer_height=0.1mm..0.3mm:5 --levels nozzle=0.4mm \\\n"
      "      --levels speed=30mm/s,60mm/s -o out",
      std::vector<Parameter>{
          models,
          result_folder_parameter("folder for cases.csv and envelopes.pvd"),
          levels_parameter(),
          {.name = "samples",
           .kind = count,
           .help = "the size of a Latin hypercube over the ranges that have no count of steps",
           .default_value = "0",
           .possible = {0, SettingSweep::kMostSettings}},
          {.name = "seed", .kind = count, .help = "the seed of the Latin hypercube", .default_value = "0"},
          {"settings", input, "a table of settings, each of which is crossed with the levels"},
          {.name = "criteria",
           .kind = list,
           .help = "a failure criterion to use",
           .default_value = "ssic",
           .choices = names_in(criterion_kinds()),
           .option = "criterion"},
          {"stresses", inputs, "a file for each load case, as for `check`"},
          build_direction_parameter(),
          {.name = "divisions",
           .kind = count,
           .help = "the divisions of each quarter of an envelope's surface; 0 writes no surfaces",
           .default_value = "8",
           .possible = {0, 64}}} +
          card_source_parameters() + std::vector{measured_at_parameter()} + reading_parameters(),
      "sweep",
      run,
      Product::nothing,
      plan};
}

}  // namespace beadwise
