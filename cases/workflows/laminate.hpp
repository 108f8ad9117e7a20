#pragma once

#include "envelope/check/first_ply_failure.hpp"

namespace beadwise {

struct LaminateStrength {
  std::string_view load;  ///< Such as "tension_x" or "shear_xy_negative".
  double angle;           ///< The raster angle of the ply that fails first.
  Verdict verdict;        ///< The verdict under a stress of 1 Pa, so its reserve factor is the strength.
};

struct LaminateAnalysis {
  Laminate laminate;
  Elasticity elasticity;  ///< The effective constants, with x along raster 0 and z the build direction.
  bool is_balanced;       ///< False if a pull along x or y also shears the laminate.
  std::vector<LaminateStrength> strengths;
  /// The first-ply strength under a load in the plane, at each whole degree from x, 0 to 180.
  std::vector<double> tension, compression;
};

/// The stiffness and first-ply failure of equal layers that repeat these raster angles. The card needs E1.
LaminateAnalysis analyse_laminate(const Card& card, std::span<const double> raster);

}  // namespace beadwise
