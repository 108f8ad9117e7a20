#pragma once

namespace beadwise {

/// Orthotropic engineering constants in the material axes, with moduli in Pa. They must give a positive
/// definite stiffness; this type does not check that.
struct Elasticity {
  double e1, e2, e3;
  double nu12, nu13, nu23;  ///< nu_ij = -strain_j / strain_i under a stress along i.
  double g12, g13, g23;

  [[nodiscard]] double nu21() const { return nu12 * e2 / e1; }
  [[nodiscard]] double nu31() const { return nu13 * e3 / e1; }
  [[nodiscard]] double nu32() const { return nu23 * e3 / e2; }
};

}  // namespace beadwise
