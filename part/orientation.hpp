#pragma once

#include "core/progress.hpp"
#include "envelope/check/field_check.hpp"

namespace beadwise {

/// One way to print a part, and how the stresses then fare.
struct Orientation {
  Vector3 build_direction;
  std::vector<double> raster;  ///< The angles of the layers, each from 0 to under 180°.
  Verdict worst;
};

inline constexpr Range kPossibleRasterStep{0.999 * kDegree, 180.001 * kDegree};

struct OrientationOptions {
  std::vector<Vector3> build_directions;  ///< The x, y and z axes if empty.
  std::size_t tilted = 0;                 ///< Further build directions, spread evenly over the sphere.
  std::vector<double> raster{0};          ///< The pattern of layer angles that is turned.
  double step = 15 * kDegree;             ///< By which it is turned; from 1° to 180°.
  Progress progress;
};

/// Ranks build directions and raster angles by their reserve factor under one field of stresses, best first.
///
/// The stresses are in global axes, and are held fixed. Another orientation changes the stiffness and so the
/// stresses: solve and check the one that you choose. Buckling is not considered.
std::vector<Orientation> rank_orientations(const Card& card, const StressSource& stresses,
                                           const OrientationOptions& options = {});

}  // namespace beadwise
