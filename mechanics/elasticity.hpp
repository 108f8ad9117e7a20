#pragma once

namespace beadwise {

/// Orthotropic engineering constants with a positive definite stiffness.
struct Elasticity {
  double e1, e2, e3;
  double nu12, nu13, nu23;  ///< nu_ij = -e_j/e_i under stress along i.
  double g12, g13, g23;

  [[nodiscard]] double nu21() const { return nu12 * e2 / e1; }
  [[nodiscard]] double nu31() const { return nu13 * e3 / e1; }
  [[nodiscard]] double nu32() const { return nu23 * e3 / e2; }
};

}  // namespace beadwise
