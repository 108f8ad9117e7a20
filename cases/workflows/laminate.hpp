#pragma once

#include "envelope/check/first_ply_failure.hpp"

namespace beadwise {

struct LaminateStrength {
  std::string_view load;  ///< Such as "tension_x" or "shear_xy_negative".
  double angle;           ///< Of the ply that fails first.
  Verdict verdict;        ///< Under a stress of 1 Pa, so its reserve factor is the strength.
};

struct LaminateAnalysis {
  Laminate laminate;
  Elasticity elasticity;  ///< Effective, in the laminate's axes: x at raster 0, z the build direction.
  bool is_balanced;       ///< False if a pull along x or y also shears the laminate.
  std::vector<LaminateStrength> strengths;
  /// The first-ply strength under a load in the plane, for each whole degree from x up to 180.
  std::vector<double> tension, compression;
};

/// The stiffness and first-ply failure of equal layers that repeat these raster angles. The card needs E1.
LaminateAnalysis analyse_laminate(const Card& card, std::span<const double> raster);

}  // namespace beadwise
