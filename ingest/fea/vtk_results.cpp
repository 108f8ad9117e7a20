#include "ingest/fea/vtk_results.hpp"

#include <fmt/core.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkPointData.h>
#include <vtkStringArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "core/choice.hpp"
#include "core/parallel.hpp"
#include "ingest/fea/vtk_file.hpp"
#include "mechanics/recovery/stress_recovery.hpp"

namespace beadwise {
namespace {

/// Where each component of one tensor field is stored.
struct StressArray {
  std::string name;
  bool at_points = false;
  bool declared_tensor = false;  ///< Whether the file marks it as its tensors, which implies VTK's order.
  std::array<vtkDataArray*, 6> arrays{};
  std::array<int, 6> components{};
};

/// The index in `Stress` that the last two characters of a name give, as in "S_XY", "SIZX" or "s23".
std::optional<std::size_t> component_named(std::string_view name) {
  const std::string text = fold(name);
  if (text.size() < 2) return std::nullopt;
  const auto axis = [](char c) { return std::string_view("xyz123").find(c); };
  const std::size_t i = axis(text[text.size() - 2]);
  const std::size_t j = axis(text.back());
  if (i > 5 || j > 5 || i / 3 != j / 3) return std::nullopt;
  constexpr std::array<std::size_t, 9> kComponents{0, 3, 5, 3, 1, 4, 5, 4, 2};
  return kComponents.at(i % 3 * 3 + j % 3);
}

/// The position in `names` of each component of `Stress`; empty unless they name exactly the six.
std::optional<std::array<int, 6>> order_of(const std::vector<std::string>& names) {
  std::array<int, 6> order{-1, -1, -1, -1, -1, -1};
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (const auto component = component_named(names[index])) order.at(*component) = static_cast<int>(index);
  }
  return names.size() == order.size() && std::ranges::min(order) == 0 ? std::optional(order) : std::nullopt;
}

bool sounds_like_stress(const std::string& name) {
  const std::string text = fold(name);
  const auto contains = [&](const char* word) { return text.find(word) != std::string::npos; };
  if ((contains("strain") && !contains("stress")) || contains("deviator") || contains("error")) return false;
  return text == "s" || text == "si" || text.starts_with("s_") || text.starts_with("s ") ||
         contains("stress") || contains("sig") || contains("cauchy");
}

void find_tensors(vtkDataSetAttributes& data, bool at_points, std::vector<StressArray>& found) {
  std::map<std::string, StressArray> scalar_sets;
  for (int i = 0; i < data.GetNumberOfArrays(); ++i) {
    vtkDataArray* array = data.GetArray(i);
    if (array == nullptr || array->GetName() == nullptr) continue;
    std::string name = array->GetName();
    // FreeCAD writes "Stress xx component".
    if (constexpr std::string_view kSuffix = " component"; name.ends_with(kSuffix))
      name.resize(name.size() - kSuffix.size());
    const int width = array->GetNumberOfComponents();
    if (width == 6 || width == 9) {
      found.push_back({name, at_points, array == data.GetTensors()});
      found.back().arrays.fill(array);
    } else if (const auto component = width == 1 ? component_named(name) : std::nullopt) {
      name.erase(name.size() - 2).erase(name.find_last_not_of("_ .-") + 1);
      scalar_sets.try_emplace(name, StressArray{name, at_points}).first->second.arrays.at(*component) = array;
    }
  }
  for (const auto& [name, set] : scalar_sets) {
    if (std::ranges::count(set.arrays, nullptr) == 0) found.push_back(set);
  }
}

std::vector<StressArray> choose_arrays(vtkUnstructuredGrid& grid, const ResultOptions& options,
                                       const Position& where, std::vector<Finding>& findings) {
  std::vector<StressArray> all;
  find_tensors(*grid.GetCellData(), false, all);
  find_tensors(*grid.GetPointData(), true, all);
  for (StressArray& array : all) {
    if (array.at_points && std::ranges::count(all, array.name, &StressArray::name) > 1)
      array.name += " at points";
  }
  if (all.empty()) {
    throw InputError(where, "the file has no array of six or nine components",
                     "Write the stress tensor with shape (n, 6) or (n, 9)");
  }
  std::vector<StressArray> chosen;
  chosen.reserve(all.size());
  for (const std::string& name : options.arrays) chosen.push_back(choose(all, name, "array", where));
  std::vector<std::string> unused;
  bool leaves_gap = false;
  for (const StressArray& array : all) {
    if (std::ranges::count(chosen, array.name, &StressArray::name) > 0) continue;
    const bool wanted = options.arrays.empty() && sounds_like_stress(array.name) &&
                        (chosen.empty() || array.at_points == chosen[0].at_points);
    if (wanted) chosen.push_back(array);
    leaves_gap = leaves_gap || (!wanted && options.arrays.empty() && sounds_like_stress(array.name));
    if (!wanted) unused.push_back(quote(array.name));
  }
  if (chosen.empty())
    throw InputError(where, "no array is named as a stress",
                     "Choose with " + parameter("arrays") + " from: " + join(unused));
  if (!unused.empty()) {
    const Message start =
        leaves_gap ? "NOT CHECKED; choose with " + parameter("arrays") : "tensor arrays not checked";
    findings.emplace_back(finding_with_parameters(where, start + ": " + join(unused))).leaves_gap =
        leaves_gap;
  }
  return chosen;
}

/// Sets `stress.components` from the names in the file, the user's order, or VTK's convention.
void determine_order(StressArray& stress, const ResultOptions& options, const Position& where) {
  vtkDataArray& array = *stress.arrays[0];
  if (array.GetNumberOfComponents() == 9) stress.components = {0, 4, 8, 1, 5, 2};
  if (array.GetNumberOfComponents() != 6) return;
  std::vector<std::string> names;
  names.reserve(6);
  for (int k = 0; k < 6; ++k)
    names.emplace_back(array.GetComponentName(k) != nullptr ? array.GetComponentName(k) : "");
  const auto named = order_of(names);
  const auto given = order_of(split(options.order, ','));
  if (!options.order.empty() && (!given || (named && named != given))) {
    throw InputError(where,
                     "the order " + quote(options.order) +
                         (given ? " contradicts the names in the file" : " does not name six components"),
                     given ? "Leave it out" : "Write it like xx,yy,zz,xy,yz,xz");
  }
  if (!named && !given && !stress.declared_tensor) {
    throw InputError(
        where,
        "the six components of " + quote(stress.name) + " have no names, and solvers order them differently",
        "Give " + parameter("order", "xx,yy,zz,xy,yz,xz") + " (VTK, Ansys) or " +
            parameter("order", "xx,yy,zz,xy,xz,yz") + " (Abaqus, Code_Aster), or your own");
  }
  stress.components = named.value_or(given.value_or(std::array{0, 1, 2, 3, 4, 5}));
}

/// The text of a string array in the grid's field data; empty if there is none.
std::string annotation(vtkUnstructuredGrid& grid, const char* name) {
  auto* array = vtkStringArray::SafeDownCast(grid.GetFieldData()->GetAbstractArray(name));
  return array != nullptr && array->GetNumberOfValues() > 0 ? array->GetValue(0) : "";
}

void require_length(vtkDataArray& array, std::size_t count, const Position& where) {
  if (static_cast<std::size_t>(array.GetNumberOfTuples()) == count) return;
  throw InputError(where,
                   fmt::format("{} has {} values for {} points or cells of the mesh", quote(array.GetName()),
                               array.GetNumberOfTuples(), count),
                   "Write the results with the mesh that they belong to");
}

void require_symmetry(vtkDataArray& array, vtkIdType index, const Position& where) {
  std::array<double, 9> t{};
  array.GetTuple(index, t.data());
  const double size = std::max(std::ranges::max(t), -std::ranges::min(t));
  // Chosen to pass a symmetric tensor whose components were rounded.
  constexpr double kRelativeTolerance = 1e-3, kAbsoluteTolerance = 1e-9;
  if (std::abs(t[1] - t[3]) + std::abs(t[2] - t[6]) + std::abs(t[5] - t[7]) <=
      kRelativeTolerance * size + kAbsoluteTolerance)
    return;
  throw InputError(
      where, fmt::format("{} is not a finite, symmetric tensor at index {}", quote(array.GetName()), index),
      "Give the Cauchy stress");
}

LoadCase read_case(const Mesh& mesh, const StressArray& source, double scale, const Position& where) {
  LoadCase load_case{source.name, mesh, source.at_points};
  for (vtkDataArray* array : source.arrays) require_length(*array, load_case.place_count(), where);
  // Leave room for the surface stresses that the recovery adds.
  load_case.samples.stresses.reserve(2 * load_case.place_count());
  load_case.samples.stresses.resize(load_case.place_count());
  const int width = source.arrays[0]->GetNumberOfComponents();
  auto* doubles = width > 1 ? vtkDoubleArray::FastDownCast(source.arrays[0]) : nullptr;
  constexpr std::size_t kStressesPerTask = 8192;
  parallel_chunks(
      load_case.samples.stresses.size(), kStressesPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
          const auto index = static_cast<vtkIdType>(i);
          for (std::size_t k = 0; k < 6; ++k) {
            const double value =
                scale * (doubles != nullptr ? doubles->GetValue(index * width + source.components[k])
                                            : source.arrays[k]->GetComponent(index, source.components[k]));
            load_case.samples.stresses[i][k] = value;
            if (std::abs(value) < kLargestFiniteStress) continue;
            throw InputError(where,
                             fmt::format("{} is not a finite number at {} {}", quote(source.name),
                                         source.at_points ? "point" : "cell", i),
                             "The solution failed there; check supports and elements, and solve again");
          }
          if (width == 9) require_symmetry(*source.arrays[0], index, where);
        }
      });
  return load_case;
}

std::vector<Axes> axes_by_bead_array(const Mesh& mesh, const ResultOptions& options, const Position& where) {
  vtkDataArray* beads = mesh.grid().GetCellData()->GetArray(options.bead_array.c_str());
  if (beads == nullptr || (beads->GetNumberOfComponents() != 1 && beads->GetNumberOfComponents() != 3)) {
    throw InputError(where,
                     "there is no cell array " + quote(options.bead_array) + " of one or three components",
                     "Name one of raster angles in degrees, or of bead directions");
  }
  require_length(*beads, mesh.cell_count(), where);
  const auto axes_of = [&](std::size_t cell) {
    Vector3 bead = Vector3::Zero();
    beads->GetTuple(static_cast<vtkIdType>(cell), bead.data());
    const auto axes = beads->GetNumberOfComponents() == 3
                          ? axes_of_bead(*options.build_direction, bead)
                          : raster_axes(*options.build_direction, bead[0] * kDegree);
    // A bead that climbs at over 30° is not in a layer of this build direction. The angle is a chosen
    // threshold.
    constexpr double kLeastCosine = 0.866;
    const bool in_layer = axes && (beads->GetNumberOfComponents() == 1 ||
                                   std::inner_product(bead.begin(), bead.end(), (*axes)[0].begin(), 0.0) >
                                       kLeastCosine * std::hypot(bead[0], bead[1], bead[2]));
    if (in_layer && std::isfinite(bead[0])) return *axes;
    throw InputError(where, fmt::format("cell {} has no bead direction in the layer", cell),
                     "Correct " + quote(options.bead_array) + " or the build direction");
  };
  std::vector<Axes> axes(mesh.cell_count());
  for (std::size_t cell = 0; cell < axes.size(); ++cell) axes[cell] = axes_of(cell);
  return axes;
}

/// Cells with the same axes are one region. Stresses at points have been averaged across regions already.
std::vector<CellInfo> regions_of(const std::vector<Axes>& axes, bool at_points) {
  std::map<std::array<double, 9>, std::uint32_t> regions;
  std::vector<CellInfo> cells(at_points ? 0 : axes.size());
  for (std::size_t cell = 0; cell < cells.size(); ++cell)
    cells[cell].region = regions.try_emplace(components_of(axes[cell]), regions.size()).first->second;
  return cells;
}

/// The point array of three components that is named like a displacement; empty if there is none, or several.
std::vector<Vector3> displacements_in(const Mesh& mesh) {
  std::vector<vtkDataArray*> found;
  vtkPointData& data = *mesh.grid().GetPointData();
  for (int i = 0; i < data.GetNumberOfArrays(); ++i) {
    vtkDataArray* array = data.GetArray(i);
    if (array == nullptr || array->GetName() == nullptr || array->GetNumberOfComponents() != 3) continue;
    const std::string name = fold(array->GetName());
    if ((name == "u" || name.starts_with("disp")) &&
        static_cast<std::size_t>(array->GetNumberOfTuples()) == mesh.point_count())
      found.push_back(array);
  }
  std::vector<Vector3> displacements(found.size() == 1 ? mesh.point_count() : 0);
  for (std::size_t point = 0; point < displacements.size(); ++point)
    found[0]->GetTuple(static_cast<vtkIdType>(point), displacements[point].data());
  return displacements;
}

}  // namespace

void read_vtk_results(const std::filesystem::path& path, const ResultOptions& options,
                      const LoadCaseSink& sink, std::vector<Finding>& findings) {
  const Position where{path.string()};
  const Mesh mesh = read_vtk_mesh(path);
  const bool by_cell = !options.bead_array.empty();
  std::optional<Frame> frame = options.frame;
  if (const std::string stated = annotation(mesh.grid(), "stress_frame"); !stated.empty()) {
    frame = choose(kFrames, stated, "stress_frame", where).value;
    if (options.frame && options.frame != frame)
      throw InputError(where, "the file says that its frame is " + quote(stated),
                       "Leave out " + parameter("frame"));
  }
  // A user who gives the bead directions implies that the stresses are in global axes.
  const Frame needed = by_cell ? Frame::global : options.wanted;
  if (!frame && needed == Frame::material) refuse_unknown_frame(where);
  if (frame == Frame::global && needed == Frame::material)
    refuse_unknown_orientation(where, "the stresses are");
  if (frame == Frame::material && needed == Frame::global) refuse_material_frame(where);

  const std::string unit = annotation(mesh.grid(), "stress_unit");
  const double scale =
      unit.empty() ? options.stress_scale() : parse_unit(unit, Dimension::stress, where).scale;
  if (options.unit && std::abs(options.unit->scale / scale - 1) > 1e-9)
    throw InputError(where, "the file says that its unit is " + quote(unit),
                     "Leave out " + parameter("stress_unit"));
  const std::vector<Axes> axes = by_cell ? axes_by_bead_array(mesh, options, where) : std::vector<Axes>();
  std::vector<StressArray> sources = choose_arrays(mesh.grid(), options, where, findings);
  StressRecovery recovery(mesh, regions_of(axes, sources[0].at_points), nullptr, where);
  for (StressArray& source : sources) {
    determine_order(source, options, where);
    LoadCase load_case = read_case(mesh, source, scale, where);
    require_plausible_stresses(load_case, options.unit || !unit.empty(), where);
    recovery.recover(load_case, nullptr, findings);
    if (sources.size() == 1) load_case.displacements = displacements_in(mesh);
    if (by_cell) turn_into_cell_axes(load_case, [&](std::size_t cell) { return axes[cell]; });
    sink(std::move(load_case));
  }
}

}  // namespace beadwise
