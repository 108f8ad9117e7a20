#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "envelope/criteria/criterion.hpp"

/// Surfaces and curves of a failure envelope, in Pa, for drawing it. Points are found on rays from the
/// origin, as the envelope need not be convex.
namespace beadwise {

/// Three different stress components, by their index in `Stress`.
using Triple = std::array<std::size_t, 3>;

/// The triangulated envelope in the space of three stress components, with the others zero.
struct Surface {
  Triple components;
  std::vector<std::array<double, 3>> points;
  std::vector<Verdict> verdicts;                      ///< One for each point.
  std::vector<std::array<std::size_t, 3>> triangles;  ///< Anticlockwise from outside.
};

/// Projects a subdivided octahedron onto the envelope, which gives 4 n^2 + 2 points for n `divisions`. The
/// mesh's edges then follow the envelope's creases in the coordinate planes, and a point lies on each axis.
Surface envelope_surface(const Criterion& criterion, const Triple& components, int divisions = 32);

/// The envelope in the plane of two stress components, with the others zero. The last point repeats the
/// first.
std::vector<std::array<double, 2>> envelope_section(const Criterion& criterion, std::size_t first,
                                                    std::size_t second);

/// The stress in material axes under a unit tension in the layer, at `angle` to the beads.
Stress off_axis_pull(double angle);

}  // namespace beadwise
