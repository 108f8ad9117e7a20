#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "mechanics/mesh/mesh.hpp"

namespace beadwise {

/// Stresses in Pa, all finite, each with its place: the index of a cell or of a point, as
/// `LoadCase::at_points` says.
struct StressSamples {
  std::vector<Stress> stresses;
  /// The place of each stress; a place may have several stresses or none. Empty if stress i is at place i.
  std::vector<std::uint32_t> places;

  [[nodiscard]] std::size_t place_of(std::size_t stress) const {
    return places.empty() ? stress : places[stress];
  }
  /// Do not call this on samples that have stresses but no `places`.
  void add(const Stress& stress, std::size_t place) {
    stresses.push_back(stress);
    places.push_back(static_cast<std::uint32_t>(place));
  }
  /// Appends other samples, whose `places` must be filled in.
  void append(const StressSamples& more);
};

/// The results of one load on a mesh.
struct LoadCase {
  std::string name;
  Mesh mesh;
  bool at_points = false;  ///< Whether places are the mesh's points; otherwise they are its cells.
  StressSamples samples;
  /// Further stresses that the discretisation error of the mesh cannot rule out.
  StressSamples error_bounds;
  /// Whether the error could be estimated. If not, empty `error_bounds` do not mean an accurate mesh.
  bool has_error_estimate = false;
  /// For each cell, as in `LoadedSurface`; empty if the supports are not known.
  std::vector<bool> near_support;
  /// For each point, in global axes and the file's units. Empty if the file has no such results, and
  /// `kMissing` at the points that it leaves out.
  std::vector<Vector3> displacements, reactions;

  [[nodiscard]] std::size_t place_count() const { return at_points ? mesh.point_count() : mesh.cell_count(); }
};

/// Receives each load case in turn, so that only one is in memory.
using LoadCaseSink = std::function<void(LoadCase&& load_case)>;

/// Transforms global stresses into the material axes of each cell. A stress at a point is repeated for each
/// cell around it, so afterwards all places are cells.
void turn_into_cell_axes(LoadCase& load_case, const std::function<Axes(std::size_t cell)>& axes_of);

/// The largest absolute value of any component of any stress.
double largest_component(std::span<const Stress> stresses);

[[noreturn]] void refuse_zero_stresses(const Position& where);

}  // namespace beadwise
