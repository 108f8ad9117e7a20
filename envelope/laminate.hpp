#pragma once

#include <array>
#include <span>
#include <vector>

#include "ingest/axes.hpp"
#include "materials/card.hpp"
#include "materials/elasticity.hpp"

namespace beadwise {

/// A linear map between six-vectors in the order of `Stress`, by rows. Shear strains are engineering strains.
using Matrix6 = std::array<Stress, 6>;

inline Stress operator*(const Matrix6& matrix, const Stress& vector) {
  Stress result{};
  for (std::size_t i = 0; i < 6; ++i) {
    for (std::size_t j = 0; j < 6; ++j) result[i] += matrix[i][j] * vector[j];
  }
  return result;
}

Matrix6 stiffness_matrix(const Elasticity& elasticity);

struct Ply {
  Elasticity elasticity;
  double angle;
  double share;  ///< Of the thickness.
};

/// Many thin layers that repeat these plies. They share their strains within the
/// layer and their stresses between layers, which for plane stress is classical lamination theory.
struct Laminate {
  Matrix6 stiffness;  ///< In the laminate's axes: x at raster 0, z the build direction.
  Matrix6 compliance;
  std::vector<Matrix6>
      layer_stress;  ///< For each angle: from the laminate's stress to the layer's, in its axes.
};

Laminate laminate_of(std::span<const Ply> plies);
/// Of equal plies.
Laminate laminate_of(const Elasticity& elasticity, std::span<const double> angles);

/// For each raster angle, the map from global stress to that in the layer's own axes. Without stiffness in
/// the card, every layer carries the whole stress.
std::vector<Matrix6> layer_maps(const Card& card, const Vector3& build, std::span<const double> angles);

}  // namespace beadwise
