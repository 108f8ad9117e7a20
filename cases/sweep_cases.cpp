#include "cases/sweep_cases.hpp"

#include <set>

#include "cases/card_inputs.hpp"
#include "cases/process_inputs.hpp"
#include "cases/stress_inputs.hpp"
#include "cases/summaries.hpp"
#include "core/csv_text.hpp"
#include "core/json_text.hpp"
#include "envelope/field_check.hpp"
#include "learn/model_file.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"
#include "viz/vtk_surface.hpp"

namespace beadwise {
namespace {

constexpr std::array kShown{Property::Xt,  Property::Yt, Property::Zt,
                            Property::S12, Property::E1, Property::E2};
constexpr std::array kResultNames{
    "force_N", "off_axis_strength_MPa", "extrapolated", "assumed", "reserve_factor", "mode", "governed_by"};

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

SweepCases::SweepCases(const Arguments& arguments, const Node& models)
    : settings_(sweep_settings(arguments)),
      build_(build_direction_of(arguments)),

      basis_(basis_of(arguments)),
      divisions_(static_cast<int>(arguments["divisions"].count())) {
  std::set<std::string> factors;
  for (const Node& entry : models.items()) {
    const std::string& name = entry.at("name").text();
    models_.push_back({name, model_from(entry.at("model")),
                       entry.at("built_in").flag() ? std::optional(read_card(name)) : std::nullopt});
    for (const TraitAxis& axis : models_.back().model.space.axes()) factors.insert(axis.name);
  }
  factors.erase(std::string(kFamilyTrait));
  factors_.assign(factors.begin(), factors.end());
  std::vector<std::string> names = names_in(setting_keys());
  std::erase(names, "infill");
  names.insert(names.end(), factors_.begin(), factors_.end());
  if (arguments.has("levels")) arguments["levels"].allow_only(names);
  read_rows(arguments);
  for (const Node& name : arguments.items("criteria"))
    criteria_.push_back(&choose(criterion_kinds(), name.text(), "criterion", name.where()));
  read_loads(arguments);
  if (size() == 0 || size() > SettingSweep::kMostSettings)
    throw InputError({}, "a sweep has 1 to ten million envelopes", "Give other levels");
}

void SweepCases::read_loads(const Arguments& arguments) {
  std::vector<std::filesystem::path> paths = arguments.paths("stresses");
  const auto is_deck = [](const std::filesystem::path& path) { return extension_of(path) == ".inp"; };
  std::vector<std::filesystem::path> files(1);
  if (std::ranges::count_if(paths, is_deck) == 1 && paths.size() > 1)
    files.push_back(*std::ranges::find_if(paths, is_deck));
  if (!std::ranges::all_of(paths, is_deck)) std::erase_if(paths, is_deck);
  for (const std::filesystem::path& path : paths) {
    files[0] = path;
    loads_.push_back(
        {name_among(path, paths),
         all_stresses(files, arguments, models_.at(0).model.physics.polymer().modulus, findings_)});
  }
  if (!loads_.empty() && has_level(arguments, "angle"))
    arguments.require("build_direction", "raster angles turn about it");
}

void SweepCases::read_rows(const Arguments& arguments) {
  if (!arguments.has("settings")) {
    if (build_ && !has_level(arguments, "angle"))
      arguments["build_direction"].refuse("does not say how the beads lie", "Add a level such as angle=0deg");
    return rows_.resize(1);
  }
  SettingTable table(arguments.path("settings"),
                     {table_options(arguments), models_[0].model.space.further_headers(), {}});
  for (const auto& key : setting_keys()) {
    if (table.has(key.name) && has_level(arguments, key.name))
      arguments["levels"].at(key.name).refuse("is also a column of the settings", "Keep one");
  }
  if (build_ && !table.has("angle") && !has_level(arguments, "angle")) table.require("angle");
  for (RowBlock block; table.columns().next(block);) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      std::string problem;
      const Setting setting = table.read(block, row, problem, findings_);
      if (problem.empty() && setting.angle != 0 && arguments.has("stresses"))
        arguments.require("build_direction", "raster angles turn about it");
      if (problem.empty() && (setting.upright || setting.infill < 1))
        problem = "a sweep is of solid material, and has one build direction";
      rows_.emplace_back(
          setting, problem.empty() ? "" : Finding{table.columns().position(block.line(row)), problem}.text());
    }
  }
  table.columns().report_unused(findings_);
  std::ranges::copy(table.columns().findings(), std::back_inserter(findings_));
}

std::string SweepCases::header() const {
  CsvText csv;
  csv.text("case").text("model");
  for (const auto& key : setting_keys()) {
    if (key.member != &Setting::infill)
      csv.text(std::string(key.name) + " [" + std::string(describe(key.dimension).symbol) + "]");
  }
  for (const std::string& name : factors_) csv.text(name);
  csv.text("criterion").text("basis").text("load_case");
  for (const Property property : kShown) csv.text(std::string(describe(property).name) + "_MPa");
  for (const char* name : kResultNames) csv.text(name);
  return csv.text("error").end_row().str();
}

std::vector<std::string> SweepCases::evaluate(const NamedModel& source, const Setting& setting,
                                              const CriterionKind& kind, Outcome& outcome) const {
  const Card card = with_assumptions(CardSource{source.model, {}, source.tested}.card(setting, basis_));
  const auto criterion = kind.make(card);
  if (divisions_ > 0)
    outcome.surface = surface_vtp(envelope_surface(*criterion, {0, 1, 3}, divisions_), card);
  outcome.extrapolated = is_extrapolated(card);
  CsvText shared;
  for (const Property property : kShown) shared.number(card[property] / kMegapascal);
  Setting printed = setting;
  (void)source.model.complete_solid(printed);
  shared.number(source.model.predict(Response::force, source.model.operate(printed)).value);
  shared.number(1 / criterion->index(off_axis_pull(setting.angle)) / kMegapascal)
      .text(outcome.extrapolated ? "true" : "false")
      .text(join(assumed_strengths(card), " "));
  if (!loads_.empty() && is_known(layup_angle(setting)))
    throw InputError({}, "a layup's card cannot be checked at one raster angle",
                     "Leave the layup out, and use `check --raster`");
  if (loads_.empty()) return {shared.text("").text("").text("").str()};
  const std::vector<Matrix6> layers =
      build_ ? layer_maps(card, *build_, {&setting.angle, 1}) : std::vector<Matrix6>();
  std::vector<std::string> cells;
  for (const Load& load : loads_) {
    const Verdict worst = worst_of(*criterion, layers, load.stresses);
    outcome.reserve = std::fmin(outcome.reserve, worst.reserve());
    cells.push_back(CsvText(shared)
                        .number(round_down(worst.reserve(), 6))
                        .text(mode_text(worst))
                        .text(governing_text(worst))
                        .str());
  }
  return cells;
}

SweepCases::Outcome SweepCases::run(std::size_t index) const {
  const CriterionKind& kind = *criteria_[index % criteria_.size()];
  const std::size_t combination = index / criteria_.size();
  const auto& [base, problem] = rows_[combination / settings_.size() % rows_.size()];
  const NamedModel& source = models_[combination / settings_.size() / rows_.size()];
  const Setting setting = settings_.at(combination % settings_.size(), base);
  Outcome outcome{.failure = problem};
  std::vector<std::string> results(rows_each(), std::string(kShown.size() + kResultNames.size() - 1, ','));
  try {
    if (problem.empty()) results = evaluate(source, setting, kind, outcome);
  } catch (const InputError& error) {
    outcome = {.failure = error.what()};
  }
  CsvText start;
  start.text(std::to_string(index + 1)).text(source.name);
  for (const auto& key : setting_keys()) {
    if (key.member != &Setting::infill) start.number(customary(setting.*key.member, key.dimension), 9);
  }
  for (const std::string& name : factors_)
    start.text(setting.trait(name) != nullptr ? setting.trait(name)->text : "");
  start.text(kind.name).text(name_in(kBases, basis_));
  for (std::size_t k = 0; k < results.size(); ++k) {
    outcome.rows.append(CsvText(start).text(loads_.empty() ? "" : loads_[k].name).str())
        .append(",")
        .append(results[k])
        .append(",");
    outcome.rows += CsvText().text(outcome.failure).end_row().str();
  }
  return outcome;
}

}  // namespace beadwise
