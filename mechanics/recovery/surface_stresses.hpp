#pragma once

#include "mechanics/loads/loaded_surface.hpp"
#include "mechanics/recovery/corner_stresses.hpp"

namespace beadwise {

/// The stresses that the cells at the surface add to a load case, and what they show about the quality of the
/// mesh. A "peak" is the largest norm of a stress tensor, in Pa.
struct SurfaceStresses {
  struct Peak {
    double size = 0;
    std::size_t cell = 0;

    /// Keeps the larger of the two peaks.
    void raise(const Peak& other) { *this = other.size > size ? other : *this; }
  };

  StressSamples samples;                 ///< The best estimates of the stresses at the surface.
  StressSamples bounds;                  ///< Stresses that the discretisation error cannot rule out.
  bool has_estimate = false;             ///< Whether the error could be estimated for any cell.
  std::vector<std::size_t> thin_cells;   ///< Cells that span a whole wall with a single stress value.
  double peak = 0, peak_at_support = 0;  ///< The peak away from the supports, and the peak next to them.
  Peak locked;                           ///< The peak in cells that lock, raised by the error from locking.
  Peak coarse;  ///< The peak in cells at a clamp that are too long, raised by their error.
  /// The strain energy and its parasitic part, up to a common factor.
  double energy = 0, parasitic_energy = 0;
};

/// Recovers the stresses of all cells at the boundary of a region, as docs/theory.md describes under "Stress
/// at the surface". `surface` is null if the supports and loads are not known. `at_points` is that of the
/// load case.
SurfaceStresses surface_stresses(const MeshTopology& topology, const CornerStresses& corners,
                                 const LoadedSurface* surface, const AxesOfCell& axes_of, bool at_points);

}  // namespace beadwise
