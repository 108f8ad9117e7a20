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
  const Model* first = sweep.models[0].source.model;
  SettingTable table(arguments.path("settings"),
                     {table_options(arguments),
                      first != nullptr ? first->space.further_headers() : std::vector<std::string>(),
                      {}});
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

/// The list of this one model, with the values that an earlier step measured at a setting.
Node with_earlier_measurements(Node model, const std::pair<Card, Setting>& measured) {
  model.set("measured", to_node(measured.first));
  Node& values = model.set("measured_at", Node::table());
  for (const auto& key : setting_keys()) {
    if (is_known(measured.second.*key.member)) values.set(key.name, measured.second.*key.member);
  }
  Node& factors = model.set("measured_factors", Node::table());
  for (const Trait& trait : measured.second.traits) factors.set(trait.name, trait.text);
  return Node::list(std::array{std::move(model)});
}

SweptModel swept_model(const Node& entry, const Arguments& arguments) {
  const std::string& name = entry.at("name").text();
  const Node* stored = entry.find("model");
  const auto model = stored != nullptr ? std::make_shared<const Model>(model_from(*stored)) : nullptr;
  SweptModel swept{name, model ? CardSource(*model) : CardSource(card_from(entry.at("card"))), model};
  if (entry.at("built_in").flag()) swept.source.tested = read_card(name);
  read_measured(arguments, swept.source);
  if (const Node* earlier = entry.find("measured"); earlier != nullptr && swept.source.measured.is_empty()) {
    swept.source.measured = card_from(*earlier);
    Setting& setting = swept.source.measured_at.emplace();
    for (const Node& value : entry.at("measured_at").entries())
      setting.*find_setting_key(value.key())->member = value.number();
    for (const Node& trait : entry.at("measured_factors").entries())
      set_trait_from_text(setting, trait.key(), trait.text(), {});
  }
  return swept;
}

/// Says which materials the levels and settings have no effect on.
void report_fixed_cards(const Arguments& arguments, const Sweep& sweep, std::vector<Finding>& findings) {
  const auto varies_print = [&](const auto& key) {
    return key.member != &Setting::angle && has_level(arguments, key.name);
  };
  if (!arguments.has("settings") && std::ranges::none_of(setting_keys(), varies_print)) return;
  for (const SweptModel& swept : sweep.models) {
    if (!swept.model)
      findings.push_back(
          {{}, one_line(swept.name) + " is no model, so its strengths are the same at every print setting"});
  }
}

}  // namespace

Node sweep_models(const Arguments& arguments, const Session& session) {
  Node models = Node::list();
  const std::vector<std::filesystem::path> paths = arguments.paths("models");
  const auto add = [&](const std::string& name, bool is_built_in, std::string_view kind, Node material) {
    models.push(Node::table({{"name", name}, {"built_in", is_built_in}, {kind, std::move(material)}}));
  };
  for (const std::filesystem::path& path : paths) {
    const bool is_model = names_model(path, Product::model);
    add(name_among(path, paths), is_library_card(path), is_model ? "model" : "card",
        is_model ? to_node(read_model(path)) : to_node(card_at(path, arguments)));
  }
  if (!models.items().empty()) return models;
  if (arguments.has("models")) arguments["models"].refuse("is empty", "Name a material");
  if (session.model) {
    add(session.name.empty() ? session.model->physics.polymer().name : session.name, false, "model",
        to_node(*session.model));
    if (session.measured) return with_earlier_measurements(models.items().front(), *session.measured);
  } else if (session.card) {
    add(session.card->name, false, "card", to_node(*session.card));
  } else {
    arguments.require("models", "one or more materials, unless an earlier step makes one");
  }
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
  for (const Node& entry : models.items()) sweep.models.push_back(swept_model(entry, arguments));
  std::vector<std::string> names = names_in(setting_keys());
  std::erase(names, "infill");
  std::ranges::copy(factors_of(sweep.models), std::back_inserter(names));
  if (arguments.has("levels")) arguments["levels"].allow_only(names);

  const auto note_input = [&](const std::filesystem::path& file) {
    session.note_input(file);
    if (!inputs.hashes.contains(file.string())) inputs.hashes[file.string()] = sha256_of(file);
  };
  if (arguments.has("settings")) note_input(arguments.path("settings"));
  if (arguments.has("measured_card") && !is_library_card(arguments.path("measured_card")))
    note_input(arguments.path("measured_card"));
  read_bases(arguments, sweep, inputs.findings);
  report_fixed_cards(arguments, sweep, inputs.findings);
  for (const Node& name : arguments.items("criteria"))
    sweep.criteria.push_back(&choose(criterion_kinds(), name.text(), "criterion", name.where()));
  ResultOptions options =
      result_options(arguments, wanted_frame(arguments), typical_modulus(sweep.models.at(0).source), session);
  options.note_input = note_input;
  read_loads(arguments, options, sweep, inputs.findings);
  arguments.restate(inputs.findings);
  if (sweep.size() == 0 || sweep.size() > SettingSweep::kMostSettings)
    throw InputError({}, "a sweep has 1 to ten million envelopes", "Give other levels");
  return inputs;
}

}  // namespace beadwise
