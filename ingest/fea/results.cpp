#include "ingest/fea/results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "ingest/fea/calculix_results.hpp"
#include "ingest/fea/deck_checks.hpp"
#include "ingest/fea/vtk_results.hpp"
#include "io/text_reader.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

/// The existing file of the same name with this extension, in lower or upper case.
std::optional<fs::path> sibling(fs::path path, std::string_view extension) {
  for (const std::string& spelling : {std::string(extension), to_upper(extension)}) {
    if (std::error_code ignored; fs::exists(path.replace_extension(spelling), ignored)) return path;
  }
  return std::nullopt;
}

struct ResultFile {
  fs::path results;
  std::optional<fs::path> deck;
};

/// Finds the deck of each result file, and the result file of each deck that was given alone.
std::vector<ResultFile> pair_with_decks(std::span<const fs::path> paths) {
  std::vector<fs::path> decks;
  std::ranges::copy_if(paths, std::back_inserter(decks),
                       [](const fs::path& path) { return extension_of(path) == ".inp"; });
  std::vector<ResultFile> files;
  for (const fs::path& path : paths) {
    if (extension_of(path) == ".inp") continue;
    const bool calculix = extension_of(path) == ".dat" || extension_of(path) == ".frd";
    files.push_back({path, !calculix ? std::nullopt : decks.size() == 1 ? decks[0] : sibling(path, ".inp")});
  }
  for (const fs::path& deck : decks) {
    const auto uses_it = [&](const ResultFile& file) {
      return file.deck && file.deck->lexically_normal() == deck.lexically_normal();
    };
    if (std::ranges::any_of(files, uses_it)) continue;
    const bool writes_dat = std::ranges::any_of(read_solved_deck(deck).steps, &LoadStep::writes_dat);
    const auto results = sibling(deck, writes_dat ? ".dat" : ".frd");
    if (!results) {
      throw InputError({deck.string()},
                       fmt::format("there is no {} file of this name", writes_dat ? ".dat" : ".frd"),
                       "Solve the deck with ccx, with *EL PRINT of S in its step");
    }
    files.push_back({*results, deck});
  }
  return files;
}

/// Compares the sizes of two meshes, and the centres of a sample of their cells.
bool same_mesh(const Mesh& a, const Mesh& b) {
  if (&a.grid() == &b.grid()) return true;
  if (a.cell_count() != b.cell_count() || a.point_count() != b.point_count()) return false;
  constexpr std::size_t kSamples = 1000;
  // Chosen to allow for the rounding of coordinates in result files.
  constexpr double kRelativeTolerance = 1e-4, kAbsoluteTolerance = 1e-9;
  for (std::size_t cell = 0; cell < a.cell_count(); cell += a.cell_count() / kSamples + 1) {
    const Vector3 p = a.cell_centre(cell);
    const Vector3 q = b.cell_centre(cell);
    if (std::hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]) >
        kRelativeTolerance * std::hypot(p[0], p[1], p[2]) + kAbsoluteTolerance)
      return false;
  }
  return true;
}

}  // namespace

bool is_mesh_result(const fs::path& path) {
  constexpr std::array<std::string_view, 5> kExtensions{".vtu", ".vtk", ".inp", ".dat", ".frd"};
  return std::ranges::find(kExtensions, extension_of(path)) != kExtensions.end();
}

std::vector<fs::path> result_files(std::span<const fs::path> paths) {
  std::vector<fs::path> all(paths.begin(), paths.end());
  for (const fs::path& path : paths) {
    for (const std::string_view extension : {".inp", ".dat", ".frd"}) {
      if (const auto partner = sibling(path, extension)) all.push_back(*partner);
    }
  }
  return all;
}

void read_results(std::span<const fs::path> paths, const ResultOptions& options, const LoadCaseSink& sink,
                  std::vector<Finding>& findings, const DeckSink& deck_sink) {
  std::optional<std::pair<Mesh, bool>> first;  // The mesh and `at_points` of the first load case.
  const std::vector<ResultFile> files = pair_with_decks(paths);
  const auto note_input = [&](const fs::path& file) {
    if (options.note_input) options.note_input(file);
  };
  for (const ResultFile& file : files) {
    note_input(file.results);
    const Position where{file.results.string()};
    const std::string prefix = files.size() > 1 ? file.results.filename().string() + " " : "";
    const LoadCaseSink checking_sink = [&](LoadCase&& load_case) {
      if (!first) first.emplace(load_case.mesh, load_case.at_points);
      if (first->second != load_case.at_points || !same_mesh(first->first, load_case.mesh)) {
        throw InputError(where, "these results lie on another mesh, or at other places, than the first",
                         "Check them in a run of their own");
      }
      load_case.name.insert(0, prefix);
      sink(std::move(load_case));
    };
    const std::string extension = extension_of(file.results);
    if (extension == ".vtu" || extension == ".vtk") {
      read_vtk_results(file.results, options, checking_sink, findings);
    } else if (extension != ".dat" && extension != ".frd") {
      throw InputError(where, "a table cannot be checked together with mesh results",
                       "Check it in a run of its own");
    } else if (file.deck) {
      const FeModel deck = read_solved_deck(*file.deck);
      std::ranges::for_each(deck.files, note_input);
      // Buckling factors are written only to the .dat file.
      if (extension == ".frd" &&
          std::ranges::count(deck.steps, LoadStep::Procedure::buckling, &LoadStep::procedure) > 0)
        note_input(fs::path(file.results).replace_extension(".dat"));
      ResultOptions in_deck_units = options;
      if (const auto unit = stress_unit_of(deck, options.modulus, options.unit, findings))
        in_deck_units.unit = unit;
      report_heat(deck, options.glass_transition, findings);
      if (extension == ".dat") read_dat(file.results, deck, in_deck_units, checking_sink, findings);
      if (extension == ".frd") read_frd(file.results, &deck, in_deck_units, checking_sink, findings);
      if (deck_sink) deck_sink(deck, file.results, prefix);
    } else if (extension == ".frd") {
      read_frd(file.results, nullptr, options, checking_sink, findings);
    } else {
      open_input(file.results);
      throw InputError(where, "a .dat file needs the deck that made it", "Give the .inp file too");
    }
  }
}

bool has_stress(const LoadCase& load_case) {
  constexpr double kRounding = 1e-9 * kMegapascal;
  return std::ranges::any_of(load_case.samples.stresses, [](const Stress& stress) {
    return largest_component({&stress, 1}) > kRounding;
  });
}

void require_plausible_stresses(const LoadCase& load_case, bool unit_is_known, const Position& where) {
  if (!has_stress(load_case))
    throw InputError(where, "the load case " + quote(load_case.name) + " has no stress anywhere",
                     "Remove it if it is meant to have no load. Otherwise check that the load acts on the "
                     "part and not on its supports, and that more than one reduced element spans a wall");
  if (unit_is_known) return;
  if (const double largest = largest_component(load_case.samples.stresses); largest > kLargestPlausibleStress)
    refuse_as_pascals(where, largest);
}

void refuse_as_pascals(const Position& where, double stress) {
  throw InputError(where,
                   fmt::format("a stress of {} without a unit is too large to be in MPa",
                               format_number(stress / kMegapascal)),
                   "Give the unit, as in " + parameter("stress_unit", "Pa"));
}

void refuse_unknown_frame(const Position& where) {
  throw InputError(where, "the file does not say which axes its stresses are in",
                   "For global axes give " + parameter("build_direction") + " and " + parameter("raster") +
                       "; for material axes give " + parameter("frame", "material"));
}

void refuse_unknown_orientation(const Position& where, const std::string& subject) {
  throw InputError(where, subject + " in global axes, and nothing says how the beads lie",
                   "Give " + parameter("build_direction") + " and " + parameter("raster") + ", such as " +
                       parameter("build_direction", "z") + " " + parameter("raster", "0deg"));
}

void refuse_material_frame(const Position& where) {
  throw InputError(
      where, "the stresses are in material axes, and cannot be rotated to another orientation",
      "Leave the orientation out, or give " + parameter("frame", "global") + " if they are in global axes");
}

}  // namespace beadwise
