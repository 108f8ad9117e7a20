#pragma once

#include "core/progress.hpp"
#include "envelope/check/field_check.hpp"

namespace beadwise {

/// One way to print a part, with the verdict on its most critical stress.
struct Orientation {
  Vector3 build_direction = Vector3::UnitZ();
  std::vector<double> raster;  ///< The raster angles of the layers, each in [0, π).
  Verdict worst;
};

/// From 1° to 180°, with a margin for rounding.
inline constexpr Range kPossibleRasterStep{0.999 * kDegree, 180.001 * kDegree};

struct OrientationOptions {
  std::vector<Vector3> build_directions;  ///< The x, y and z axes if empty.
  std::size_t tilted = 0;                 ///< How many more to try, spread evenly over a hemisphere.
  std::vector<double> raster{0};          ///< The raster angles of successive layers, turned together.
  double step = 15 * kDegree;             ///< The angle between one turn of the raster and the next.
  Progress progress;
};

/// Ranks build directions and raster angles by their reserve factor under one field of stresses, best first.
///
/// The stresses are in global axes, and are held fixed. Another orientation changes the stiffness and so the
/// stresses: solve and check the one that you choose. Buckling is not considered.
std::vector<Orientation> rank_orientations(const Card& card, const StressSource& stresses,
                                           const OrientationOptions& options = {});

}  // namespace beadwise
