#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "mechanics/mesh/mesh.hpp"

namespace beadwise {

/// Stresses at the places of a mesh, in Pa, all finite.
struct StressSamples {
  std::vector<Stress> stresses;
  /// The place of each stress, where a place has several or none. Empty if they go one to one.
  std::vector<std::uint32_t> places;

  [[nodiscard]] std::size_t place_of(std::size_t stress) const {
    return places.empty() ? stress : places[stress];
  }
  void add(const Stress& stress, std::size_t place) {
    stresses.push_back(stress);
    places.push_back(static_cast<std::uint32_t>(place));
  }
  /// `more` must have its places.
  void append(const StressSamples& more);
};

/// The results of one load on a mesh.
struct LoadCase {
  std::string name;
  Mesh mesh;
  bool at_points = false;  ///< Whether places are the mesh's points; otherwise they are its cells.
  StressSamples samples;
  /// Further stresses that the error of the mesh cannot rule out.
  StressSamples error_bounds;
  bool has_error_estimate = false;
  std::vector<bool> near_support;  ///< By cell, as in `LoadedSurface`; empty if the supports are not known.
  /// By point, in global axes and the file's units; empty if the file has none, and missing where it has
  /// none.
  std::vector<Vector3> displacements, reactions;

  [[nodiscard]] std::size_t place_count() const { return at_points ? mesh.point_count() : mesh.cell_count(); }
};

/// Receives each load case in turn, so that only one is in memory.
using LoadCaseSink = std::function<void(LoadCase&& load_case)>;

/// Turns global stresses into the axes of each cell. A stress at a point is repeated for each cell around it.
void turn_into_cell_axes(LoadCase& load_case, const std::function<Axes(std::size_t cell)>& axes_of);

/// The size of the largest component of any stress.
double largest_component(std::span<const Stress> stresses);

[[noreturn]] void refuse_zero_stresses(const Position& where);

}  // namespace beadwise
