#pragma once

#include <Eigen/Core>

namespace beadwise {

/// Replaces the lower triangle of a positive definite matrix by that of its inverse, and returns the
/// logarithm of its determinant: not finite if it is not positive definite. It takes under half the work of
/// solving for the identity, because it skips the zeros of the triangular factor.
double invert_positive_definite(Eigen::MatrixXd& matrix);

}  // namespace beadwise
