#include <fmt/core.h>

#include <atomic>

#include "cases/buckling_run.hpp"
#include "cases/check_report.hpp"
#include "cases/commands.hpp"
#include "cases/stress_inputs.hpp"
#include "cases/summaries.hpp"
#include "cases/table_rewrite.hpp"
#include "materials/assumptions.hpp"
#include "viz/part_scene.hpp"
#include "viz/vtk_field.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

/// How the user says that the material lies.
struct Layout {
  std::optional<Vector3> build;
  std::vector<double> rasters;
  std::vector<Matrix6> layers;  ///< Empty without raster angles.

  Layout(const Arguments& arguments, const Card& card) : rasters(arguments.angles("raster")) {
    if (!rasters.empty() || arguments.has("bead_array"))
      arguments.require("build_direction", "raster angles turn about it");
    if (!rasters.empty() && arguments.has("bead_array"))
      arguments["raster"].refuse("contradicts bead_array", "Keep one");
    build = build_direction_of(arguments);
    if (!rasters.empty()) layers = layer_maps(card, *build, rasters);
  }

  [[nodiscard]] std::string sentence(const ResultOptions& options) const {
    const std::string unit = options.unit ? "" : " Stresses are in MPa unless their file shows another unit.";
    if (!build) return "The material axes are those of the results." + unit;
    return fmt::format("Built along {}, with {}.{}", describe(*build),
                       rasters.empty() ? "each place's own raster" : "raster " + raster_text(rasters), unit);
  }
};

/// Writes the columns that a check adds.
class VerdictColumns {
 public:
  VerdictColumns(const Card& card, const std::vector<std::string>& case_names)
      : basis_(name_in(kBases, card.basis)), case_names_(case_names) {}

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> result{"failure_index", "reserve_factor", "mode",
                                    "governed_by",   "provenance",     "basis"};
    if (case_names_.size() > 1) result.emplace_back("load_case");
    return result;
  }

  void append(const PlaceVerdict& result, CsvText& csv) const {
    const Verdict& verdict = result.verdict;
    const bool loaded = verdict.mode != Mode::none;
    csv.number(verdict.index, 0).number(verdict.reserve(), 0);
    csv.text(is_known(verdict.index) ? kModeNames[static_cast<std::size_t>(verdict.mode)] : "no result");
    csv.text(loaded ? describe(verdict.governing).name : "")
        .text(loaded ? kProvenances[static_cast<std::size_t>(verdict.provenance)].name : "");
    csv.text(basis_);
    if (case_names_.size() > 1) csv.text(case_names_[result.load_case]);
  }

 private:
  std::string basis_;
  const std::vector<std::string>& case_names_;
};

/// Judges the rows of one table of stresses.
class TableJudge {
 public:
  TableJudge(const fs::path& path, const Arguments& arguments, const Criterion& criterion,
             const Layout& layout)
      : options_(result_options(arguments, Frame::material)),
        table_(path, table_options(arguments), options_.unit),
        criterion_(criterion),
        layout_(layout) {
    const Position where = table_.columns().header_position();
    const bool global = frame_of(table_, options_) == Frame::global;
    if (!global && layout.build) refuse_material_frame(where);
    if (global && (!layout.build || (layout.rasters.empty() && !table_.has_raster())))
      refuse_unknown_orientation(where, "the stresses are");
    if (global && table_.has_raster() && !layout.rasters.empty()) {
      throw InputError(where, "the raster is given both by a column and by an option",
                       "Leave out --raster, or add --column raster=none");
    }
  }

  ColumnTable& columns() { return table_.columns(); }

  [[nodiscard]] std::vector<Finding> findings() const { return table_.findings(); }

  /// Tells the row's place from others, if the table has a column that names places.
  [[nodiscard]] std::size_t place_hash(const RowBlock& block, std::size_t row) const {
    return std::hash<std::string_view>()(table_.place(block, row));
  }

  [[nodiscard]] Verdict judge(const RowBlock& block, std::size_t row) const {
    const Stress stress = table_.read(block, row);
    if (!layout_.build || !layout_.layers.empty()) return judge_layers(criterion_, layout_.layers, stress);
    return criterion_.judge(to_material(stress, raster_axes(*layout_.build, table_.raster(block, row))));
  }

 private:
  ResultOptions options_;
  StressTable table_;
  const Criterion& criterion_;
  const Layout& layout_;
};

[[noreturn]] void refuse_unequal_tables(const fs::path& path) {
  throw InputError({path.string()}, "the tables have different numbers of rows",
                   "Give each load case a row for the same places, in the same order");
}

/// The first table is the one written out. The others are further load cases at the same places, row by row.
CheckTally check_tables(const std::vector<fs::path>& paths, const Arguments& arguments,
                        const Criterion& criterion, const Layout& layout, CheckSubject& subject,
                        PendingFile& file) {
  std::vector<PlaceVerdict> others;
  std::vector<std::size_t> hashes;
  const auto require_same_place = [&](TableJudge& table, const RowBlock& block, std::size_t row,
                                      std::size_t place) {
    if (place >= hashes.size() || hashes[place] == table.place_hash(block, row)) return;
    throw InputError(table.columns().position(block.line(row)),
                     "this row is of another place than in the other tables", "Sort all load cases alike");
  };
  for (std::uint32_t number = 0; number < paths.size(); ++number) {
    subject.case_names.push_back(paths[number].filename().string());
    if (number == 0) continue;
    TableJudge table(paths[number], arguments, criterion, layout);
    std::size_t place = 0;
    bool is_loaded = false;
    for (RowBlock block; table.columns().next(block);) {
      for (std::size_t row = 0; row < block.size(); ++row, ++place) {
        const PlaceVerdict result{table.judge(block, row), number};
        is_loaded = is_loaded || result.verdict.index > 0;
        if (number == 1) others.push_back(result);
        if (number == 1) hashes.push_back(table.place_hash(block, row));
        require_same_place(table, block, row, place);
        if (place < others.size() && result.verdict.index > others[place].verdict.index)
          others[place] = result;
      }
    }
    if (place != others.size()) refuse_unequal_tables(paths[number]);
    if (!is_loaded) refuse_zero_stresses(paths[number]);
  }
  TableJudge table(paths[0], arguments, criterion, layout);
  const VerdictColumns columns(criterion.card(), subject.case_names);
  CheckTally total;
  std::atomic<bool> is_loaded = false;
  const std::size_t rows = extend_table<CheckTally>(
      table.columns(), columns.names(), file,
      [&](const RowBlock& block, std::size_t row, std::size_t place, CsvText& csv, CheckTally& tally) {
        require_same_place(table, block, row, place);
        PlaceVerdict result{table.judge(block, row)};
        if (result.verdict.index > 0 && !is_loaded) is_loaded = true;
        if (place < others.size() && others[place].verdict.index > result.verdict.index)
          result = others[place];
        columns.append(result, csv);
        tally.add(result, block.line(row));
      },
      [&](const CheckTally& tally) { total.merge(tally); });
  if (paths.size() > 1 && rows != others.size()) refuse_unequal_tables(paths[0]);
  if (!is_loaded) refuse_zero_stresses(paths[0]);
  subject.noun = "line";
  subject.label = [](std::size_t line) { return static_cast<Label>(line); };
  subject.findings = table.findings();
  return total;
}

void write_field_table(const FieldCheck& check, PendingFile& file) {
  constexpr std::size_t kRowsPerTask = 4096;
  constexpr std::size_t kTasks = 8;
  const VerdictColumns columns(check.card(), check.case_names());
  file.append(CsvText().text(check.place_noun()).text("x").text("y").text("z").row(columns.names()).str());
  for (std::size_t first = 0; first < check.places().size(); first += kTasks * kRowsPerTask) {
    std::array<CsvText, kTasks> parts;
    parallel_chunks(std::min(kTasks * kRowsPerTask, check.places().size() - first), kRowsPerTask,
                    [&](std::size_t begin, std::size_t end) {
                      CsvText& csv = parts.at(begin / kRowsPerTask);
                      for (std::size_t place = first + begin; place < first + end; ++place) {
                        csv.text(std::to_string(check.label(place)));
                        for (const double coordinate : check.position(place)) csv.number(coordinate);
                        columns.append(check.places()[place], csv);
                        csv.end_row();
                      }
                    });
    for (const CsvText& part : parts) file.append(part.str());
  }
}

Report check_meshes(const std::vector<fs::path>& paths, const Arguments& arguments,
                    const Criterion& criterion, const Layout& layout, CheckSubject subject,
                    const fs::path& output, Session& session) {
  ResultOptions options = result_options(arguments, layout.layers.empty() ? Frame::material : Frame::global);
  if (arguments.has("bead_array")) {
    if (!extension_of(paths[0]).starts_with(".vt"))
      arguments["bead_array"].refuse("applies only to VTK files", "Remove it");
    options.bead_array = arguments["bead_array"].text();
    options.build_direction = layout.build;
  } else if (layout.build) {
    arguments.require("raster", "the build direction alone does not say how the beads lie");
  }
  FieldCheck check(criterion, layout.layers);
  options.modulus = typical_modulus(criterion.card());
  options.glass_transition = arguments.quantity("glass_transition");
  const auto add_buckling = [&](const CalculixDeck& deck, const fs::path& results,
                                const std::string& prefix) {
    const Buckling buckling = buckling_of_solved_deck(deck, results, subject.findings);
    for (const auto& [name, factor] : buckling.cases)
      subject.buckling.cases.push_back({prefix + name, factor});
    subject.buckling.overestimate = std::max(subject.buckling.overestimate, buckling.overestimate);
  };
  read_results(
      paths, options, [&](LoadCase&& load_case) { check.add(load_case); }, subject.findings, add_buckling);
  const CheckTally tally = tally_of(check, paths[0].string());

  if (extension_of(output) == ".vtu") {
    write_checked_field(check, subject.criterion, options.wanted, session.files.open(output));
  } else {
    write_field_table(check, session.files.open(output));
  }
  if (session.in_deck) session.exhibits.part = part_scene(check, tally.worst[0].place);
  if (arguments.has("picture"))
    session.files.write(arguments.path("picture"), to_svg(part_scene(check, tally.worst[0].place)));
  return field_report(check, subject, tally, arguments.quantity("min_reserve"));
}

Report run(const Arguments& arguments, Session& session) {
  const Card card = session.card_for(arguments, "card");
  const CriterionKind& kind = criterion_kind(arguments, card);
  const auto criterion = kind.make(card);
  const Layout layout(arguments, card);
  const std::vector<fs::path> paths = stress_files(arguments, session);
  const bool on_mesh = is_mesh_result(paths[0]);
  fs::path output = arguments.path("output");
  if (session.in_deck && !output.has_extension()) output += on_mesh ? ".vtu" : ".csv";
  const std::string extension = extension_of(output);
  if (extension == ".vtk" || (extension == ".vtu" && !on_mesh)) {
    arguments["output"].refuse("cannot be written from these stresses",
                               on_mesh ? "Write a .vtu or a .csv" : "Write a .csv");
  }
  CheckSubject subject{.criterion = std::string(kind.name),
                       .axes = layout.sentence(result_options(arguments, Frame::material))};
  if (arguments.has("card")) session.exhibits = {session.exhibits.coupons};
  subject.shown = &session.exhibits.loads;
  session.card = card;
  session.card->criterion = kind.name;
  if (on_mesh) return check_meshes(paths, arguments, *criterion, layout, subject, output, session);

  for (const char* name : {"picture", "bead_array"}) {
    if (arguments.has(name)) arguments[name].refuse("needs results on a mesh", "Remove it");
  }
  const CheckTally tally =
      check_tables(paths, arguments, *criterion, layout, subject, session.files.open(output));
  return check_report(card, subject, tally, arguments.quantity("min_reserve"));
}

}  // namespace

Command check_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters{
      card_parameter(),
      stresses_parameter(),
      output_parameter("file to write (.csv, or .vtu for a mesh)"),
      criterion_parameter(),
      least_reserve_parameter(),
      build_direction_parameter(),
      {"raster", list,
       "its angle from x about the build direction, or those of alternating layers such as 45/-45"},
      {"bead_array", text, "a cell array of a VTK file with each cell's raster angle or bead direction"},
      Parameter::quantity("glass_transition", Dimension::temperature, {150, 800},
                          "of the polymer, for a deck that is hotter than 40 °C"),
      {"picture", output, "an SVG of the part to write"}};
  for (Parameter& parameter : reading_parameters()) parameters.push_back(std::move(parameter));
  return {"check",
          "Find where a part breaks, at what load and in which mode",
          "A table has columns s11 s22 s33 s12 s23 s13 in material axes, or s11 s22 s12 for plane stress, or "
          "sxx and so on\n"
          "in global axes. CalculiX results take their material axes from the deck's *ORIENTATION. Several "
          "files, times or\n"
          "arrays are load cases, and each place gets the worst.\n\n"
          "Examples:\n  beadwise check card.toml stresses.csv -o checked.csv\n"
          "  beadwise check card.toml job.dat -o checked.vtu --min-reserve 1.5\n"
          "  beadwise check card.toml part.vtu --build-direction z --raster 45/-45 -o checked.vtu",
          parameters,
          "check",
          run};
}

}  // namespace beadwise
