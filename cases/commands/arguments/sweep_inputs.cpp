#include "cases/commands/arguments/sweep_inputs.hpp"

#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/arguments/stress_inputs.hpp"
#include "io/checksum.hpp"
#include "learn/model/model_file.hpp"
#include "materials/card_file.hpp"
#include "materials/tables/setting_table.hpp"

namespace beadwise {
namespace {

/// The file's name, with its folder if others have that name too.
std::string name_among(const std::filesystem::path& path, const std::vector<std::filesystem::path>& all) {
  return (std::ranges::count(all, path.filename(), &std::filesystem::path::filename) > 1 ? path
                                                                                         : path.filename())
      .string();
}

bool has_level(const Arguments& arguments, std::string_view name) {
  return arguments.has("levels") && arguments["levels"].find(name) != nullptr;
}

std::vector<Levels> levels_of(const Arguments& arguments) {
  std::vector<Levels> levels;
  for (const Node& entry : arguments.has("levels") ? arguments["levels"].entries() : std::vector<Node>())
    levels.push_back(levels_from(
        entry, find_setting_key(fold(entry.key())) != nullptr || fold(entry.key()) == kMaterialTrait
                   ? fold(entry.key())
                   : entry.key()));
  return levels;
}

void read_bases(const Arguments& arguments, Sweep& sweep, std::vector<Finding>& findings) {
  if (!arguments.has("settings")) {
    if (sweep.build_direction && !has_level(arguments, "angle"))
      arguments["build_direction"].refuse("does not say how the beads lie", "Add a level such as angle=0deg");
    return;
  }
  sweep.bases.clear();
  SettingTable table(arguments.path("settings"),
                     {table_options(arguments), sweep.models[0].model.space.further_headers(), {}});
  for (const auto& key : setting_keys()) {
    if (table.has(key.name) && has_level(arguments, key.name))
      arguments["levels"].at(key.name).refuse("is also a column of the settings", "Keep one");
  }
  if (sweep.build_direction && !table.has("angle") && !has_level(arguments, "angle")) table.require("angle");
  for (RowBlock block; table.columns().next(block);) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      std::string problem;
      const Setting setting = table.read(block, row, problem, findings);
      if (problem.empty() && setting.angle != 0 && arguments.has("stresses"))
        arguments.require("build_direction", "raster angles turn about it");
      if (problem.empty() && (setting.upright || setting.infill < 1))
        problem = "a sweep is of solid material, and has one build direction";
      sweep.bases.push_back({setting});
      if (!problem.empty()) sweep.bases.back().problem = {table.columns().position(block.line(row)), problem};
    }
  }
  table.columns().report_unused(findings);
  std::ranges::copy(table.columns().findings(), std::back_inserter(findings));
}

void read_loads(const Arguments& arguments, const ResultOptions& options, Sweep& sweep,
                std::vector<Finding>& findings) {
  std::vector<std::filesystem::path> paths = arguments.paths("stresses");
  const auto is_deck = [](const std::filesystem::path& path) { return extension_of(path) == ".inp"; };
  // Each result file is read alone, as `files[0]`. If one solver deck is given, it goes with all of them.
  std::vector<std::filesystem::path> files(1);
  if (std::ranges::count_if(paths, is_deck) == 1 && paths.size() > 1)
    files.push_back(*std::ranges::find_if(paths, is_deck));
  if (!std::ranges::all_of(paths, is_deck)) std::erase_if(paths, is_deck);
  for (const std::filesystem::path& path : paths) {
    files[0] = path;
    sweep.loads.push_back(
        {name_among(path, paths), read_stresses(files, options, table_options(arguments), findings)});
  }
  if (!sweep.loads.empty() && has_level(arguments, "angle"))
    arguments.require("build_direction", "raster angles turn about it");
}

}  // namespace

Node sweep_models(const Arguments& arguments, const Session& session) {
  Node models = Node::list();
  const std::vector<std::filesystem::path> paths = arguments.paths("models");
  for (const std::filesystem::path& path : paths)
    models.push(Node::table({{"name", name_among(path, paths)},
                             {"built_in", is_library_card(path)},
                             {"model", to_node(read_model(path))}}));
  if (!models.items().empty()) return models;
  if (!session.model) {
    arguments.require("models", "one or more, unless a [fit] step makes one");
    arguments["models"].refuse("is empty", "Name a model");
  }
  models.push(
      Node::table({{"name", session.name.empty() ? session.model->physics.polymer().name : session.name},
                   {"built_in", false},
                   {"model", to_node(*session.model)}}));
  return models;
}

SettingSweep sweep_settings(const Arguments& arguments) {
  return SettingSweep(levels_of(arguments), arguments["samples"].count(), arguments["seed"].count());
}

SweepInputs read_sweep_inputs(const Arguments& arguments, const Node& models, Session& session) {
  SweepInputs inputs{{.levels = sweep_settings(arguments),
                      .criteria = {},
                      .build_direction = build_direction_of(arguments),
                      .basis = basis_of(arguments),
                      .divisions = static_cast<int>(arguments["divisions"].count())}};
  Sweep& sweep = inputs.sweep;
  for (const Node& entry : models.items()) {
    const std::string& name = entry.at("name").text();
    sweep.models.push_back({name, model_from(entry.at("model")),
                            entry.at("built_in").flag() ? std::optional(read_card(name)) : std::nullopt});
  }
  std::vector<std::string> names = names_in(setting_keys());
  std::erase(names, "infill");
  std::ranges::copy(factors_of(sweep.models), std::back_inserter(names));
  if (arguments.has("levels")) arguments["levels"].allow_only(names);

  const auto note_input = [&](const std::filesystem::path& file) {
    session.note_input(file);
    if (!inputs.hashes.contains(file.string())) inputs.hashes[file.string()] = sha256_of(file);
  };
  if (arguments.has("settings")) note_input(arguments.path("settings"));
  read_bases(arguments, sweep, inputs.findings);
  for (const Node& name : arguments.items("criteria"))
    sweep.criteria.push_back(&choose(criterion_kinds(), name.text(), "criterion", name.where()));
  ResultOptions options = result_options(arguments, wanted_frame(arguments),
                                         sweep.models.at(0).model.physics.polymer().modulus, session);
  options.note_input = note_input;
  read_loads(arguments, options, sweep, inputs.findings);
  arguments.restate(inputs.findings);
  if (sweep.size() == 0 || sweep.size() > SettingSweep::kMostSettings)
    throw InputError({}, "a sweep has 1 to ten million envelopes", "Give other levels");
  return inputs;
}

}  // namespace beadwise
