#pragma once

#include <array>
#include <span>
#include <vector>

#include "mechanics/axes.hpp"
#include "mechanics/elasticity.hpp"

namespace beadwise {

/// A linear map between six-vectors in the order of `Stress`. Shear strains are engineering strains.
using Matrix6d = Eigen::Matrix<double, 6, 6>;

inline Stress operator*(const Matrix6d& matrix, const Stress& stress) {
  using Vector6d = Eigen::Matrix<double, 6, 1>;
  Stress result;
  Vector6d::Map(result.data()).noalias() = matrix * Vector6d::Map(stress.data());
  return result;
}

/// The map from a stress in global axes to the same stress in these axes.
Matrix6d stress_rotation(const Axes& axes);

Matrix6d stiffness_matrix(const Elasticity& elasticity);

/// The constants of a compliance, without any coupling of shear and extension that it has.
Elasticity engineering_constants(const Matrix6d& compliance);

struct Ply {
  Elasticity elasticity;
  double angle;
  double share;  ///< Of the thickness.
};

/// Many thin layers that repeat these plies. They share their strains within the
/// layer and their stresses between layers, which for plane stress is classical lamination theory.
struct Laminate {
  Matrix6d stiffness;  ///< In the laminate's axes: x at raster 0, z the build direction.
  Matrix6d compliance;
  std::vector<Matrix6d>
      layer_stress;  ///< For each angle: from the laminate's stress to the layer's, in its axes.
};

Laminate laminate_of(std::span<const Ply> plies);
/// Of equal plies.
Laminate laminate_of(const Elasticity& elasticity, std::span<const double> angles);

}  // namespace beadwise
