#include "ingest/results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "core/text_reader.hpp"
#include "ingest/calculix_results.hpp"
#include "ingest/vtk_results.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

std::string kind_of(const fs::path& path) { return extension_of(path); }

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

std::vector<ResultFile> pair_with_decks(std::span<const fs::path> paths) {
  std::vector<fs::path> decks;
  std::ranges::copy_if(paths, std::back_inserter(decks),
                       [](const fs::path& path) { return kind_of(path) == ".inp"; });
  std::vector<ResultFile> files;
  for (const fs::path& path : paths) {
    if (kind_of(path) == ".inp") continue;
    const bool calculix = kind_of(path) == ".dat" || kind_of(path) == ".frd";
    files.push_back({path, !calculix ? std::nullopt : decks.size() == 1 ? decks[0] : sibling(path, ".inp")});
  }
  for (const fs::path& deck : decks) {
    const auto uses_it = [&](const ResultFile& file) {
      return file.deck && file.deck->lexically_normal() == deck.lexically_normal();
    };
    if (std::ranges::any_of(files, uses_it)) continue;
    const bool prints = std::ranges::any_of(read_calculix_deck(deck).steps, &CalculixDeck::Step::prints);
    const auto results = sibling(deck, prints ? ".dat" : ".frd");
    if (!results) {
      throw InputError({deck.string()},
                       fmt::format("there is no {} file of this name", prints ? ".dat" : ".frd"),
                       "Solve the deck with ccx, with *EL PRINT of S in its step");
    }
    files.push_back({*results, deck});
  }
  return files;
}

bool same_mesh(const Mesh& a, const Mesh& b) {
  if (&a.grid() == &b.grid()) return true;
  if (a.cell_count() != b.cell_count() || a.point_count() != b.point_count()) return false;
  constexpr std::size_t kSamples = 1000;
  for (std::size_t cell = 0; cell < a.cell_count(); cell += a.cell_count() / kSamples + 1) {
    const Vector3 p = a.cell_centre(cell);
    const Vector3 q = b.cell_centre(cell);
    if (std::hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]) > 1e-4 * std::hypot(p[0], p[1], p[2]) + 1e-9)
      return false;
  }
  return true;
}

}  // namespace

bool is_mesh_result(const fs::path& path) {
  constexpr std::array<std::string_view, 5> kKinds{".vtu", ".vtk", ".inp", ".dat", ".frd"};
  return std::ranges::find(kKinds, kind_of(path)) != kKinds.end();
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
                  std::vector<Finding>& findings) {
  std::optional<std::pair<Mesh, bool>> first;
  const std::vector<ResultFile> files = pair_with_decks(paths);
  for (const ResultFile& file : files) {
    const Position where{file.results.string()};
    const LoadCaseSink checked = [&](LoadCase&& load_case) {
      if (!first) first.emplace(load_case.mesh, load_case.at_points);
      if (first->second != load_case.at_points || !same_mesh(first->first, load_case.mesh)) {
        throw InputError(where, "these results lie on another mesh, or at other places, than the first",
                         "Check them in a run of their own");
      }
      if (files.size() > 1) load_case.name = file.results.filename().string() + " " + load_case.name;
      sink(std::move(load_case));
    };
    const std::string kind = kind_of(file.results);
    if (kind == ".vtu" || kind == ".vtk") {
      read_vtk_results(file.results, options, checked, findings);
    } else if (kind == ".frd") {
      read_frd(file.results, file.deck ? std::optional(read_calculix_deck(*file.deck)) : std::nullopt,
               options, checked, findings);
    } else if (kind != ".dat") {
      throw InputError(where, "a table cannot be checked together with mesh results",
                       "Check it in a run of its own");
    } else if (file.deck) {
      read_dat(file.results, read_calculix_deck(*file.deck), options, checked, findings);
    } else {
      open_input(file.results);
      throw InputError(where, "a .dat file needs the deck that made it", "Give the .inp file too");
    }
  }
}

void turn_into_cell_axes(LoadCase& load_case, const std::function<Axes(std::size_t cell)>& axes_of) {
  if (load_case.at_points) {
    std::vector<const Stress*> at_point(load_case.mesh.point_count());
    for (std::size_t i = 0; i < load_case.stresses.size(); ++i)
      at_point[load_case.place_of(i)] = &load_case.stresses[i];
    LoadCase spread{load_case.name, load_case.mesh};
    std::vector<std::size_t> points;
    for (std::size_t cell = 0; cell < spread.mesh.cell_count(); ++cell) {
      spread.mesh.cell_points(cell, points);
      if (std::ranges::any_of(points, [&](std::size_t point) { return at_point[point] == nullptr; }))
        continue;
      for (const std::size_t point : points) {
        spread.stresses.push_back(*at_point[point]);
        spread.places.push_back(static_cast<std::uint32_t>(cell));
      }
    }
    load_case = std::move(spread);
  }
  parallel_chunks(load_case.stresses.size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      load_case.stresses[i] = to_material(load_case.stresses[i], axes_of(load_case.place_of(i)));
  });
}

void refuse_unknown_frame(const Position& where) {
  throw InputError(
      where, "the file does not say which axes its stresses are in",
      "For global axes give --build-direction and --raster; for material axes give --frame material");
}

void refuse_unknown_orientation(const Position& where, const std::string& subject) {
  throw InputError(where, subject + " in global axes, and nothing says how the beads lie",
                   "Give --build-direction and --raster, such as --build-direction z --raster 0deg");
}

void refuse_material_frame(const Position& where) {
  throw InputError(where, "the stresses are in material axes, and cannot be turned to another orientation",
                   "Leave the orientation out, or give --frame global if they are in global axes");
}

}  // namespace beadwise
