#pragma once

#include "mechanics/loads/loaded_surface.hpp"
#include "mechanics/recovery/corner_stresses.hpp"

namespace beadwise {

/// The stresses that the cells at the surface add to a load case, and what they show of the mesh. A peak is
/// the largest norm of a stress.
struct SurfaceStresses {
  struct Peak {
    double size = 0;
    std::size_t cell = 0;

    void raise(const Peak& other) { *this = other.size > size ? other : *this; }
  };

  StressSamples samples, bounds;
  bool has_estimate = false;
  std::vector<std::size_t> thin_cells;  ///< Each is alone through a wall, with one stress.
  double peak = 0, peak_at_support = 0;
  Peak locked;                              ///< With the error from locking.
  Peak coarse;                              ///< With that of a long cell at a clamp.
  double energy = 0, parasitic_energy = 0;  ///< But for a common factor.
};

/// `surface` is null if the supports and loads are not known.
SurfaceStresses surface_stresses(const MeshTopology& topology, const CornerStresses& corners,
                                 const LoadedSurface* surface, const AxesOfCell& axes_of, bool at_points);

}  // namespace beadwise
