#include "mechanics/loads/load_case.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// Gives each cell the stresses of all its points. With `whole_cells`, a cell gets none if any of its points
/// lacks a stress.
StressSamples spread_to_cells(const StressSamples& at_points, const Mesh& mesh, bool whole_cells) {
  constexpr std::size_t kNone = SIZE_MAX;
  // The stresses of each point form a linked list, from `last[point]` back through `previous`.
  std::vector<std::size_t> last(mesh.point_count(), kNone);
  std::vector<std::size_t> previous(at_points.stresses.size());
  for (std::size_t i = 0; i < previous.size(); ++i)
    previous[i] = std::exchange(last[at_points.place_of(i)], i);
  StressSamples spread;
  std::vector<std::size_t> points;
  for (std::size_t cell = 0; cell < mesh.cell_count(); ++cell) {
    mesh.cell_points(cell, points);
    if (whole_cells && std::ranges::any_of(points, [&](std::size_t point) { return last[point] == kNone; }))
      continue;
    for (const std::size_t point : points) {
      for (std::size_t i = last[point]; i != kNone; i = previous[i]) spread.add(at_points.stresses[i], cell);
    }
  }
  return spread;
}

}  // namespace

void StressSamples::append(const StressSamples& more) {
  if (more.stresses.empty()) return;
  if (places.empty()) {
    places.resize(stresses.size());
    std::iota(places.begin(), places.end(), 0);
  }
  stresses.insert(stresses.end(), more.stresses.begin(), more.stresses.end());
  places.insert(places.end(), more.places.begin(), more.places.end());
}

void turn_into_cell_axes(LoadCase& load_case, const std::function<Axes(std::size_t cell)>& axes_of) {
  constexpr std::size_t kStressesPerTask = 8192;
  for (StressSamples* samples : {&load_case.samples, &load_case.error_bounds}) {
    if (load_case.at_points)
      *samples = spread_to_cells(*samples, load_case.mesh, samples == &load_case.samples);
    parallel_chunks(samples->stresses.size(), kStressesPerTask, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i)
        samples->stresses[i] = to_material(samples->stresses[i], axes_of(samples->place_of(i)));
    });
  }
  load_case.at_points = false;
}

double largest_component(std::span<const Stress> stresses) {
  Stress largest{};
  for (const Stress& stress : stresses) {
    for (std::size_t k = 0; k < stress.size(); ++k) largest[k] = std::max(largest[k], std::abs(stress[k]));
  }
  return std::ranges::max(largest);
}

void refuse_zero_stresses(const Position& where) {
  throw InputError(where, "every stress is zero", "Check that the load was applied");
}

}  // namespace beadwise
