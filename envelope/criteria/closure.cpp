#include "envelope/criteria/closure.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include <algorithm>
#include <bit>

namespace beadwise {
namespace {

// In this file the failure index is a'x + sqrt(x'Qx), with linear form a and quadratic form Q.

using Vector = Eigen::Matrix<double, 6, 1>;
using Matrix = Eigen::MatrixXd;

/// A chosen threshold on the squared index: a surface that reaches a thousand times beyond the strengths
/// counts as open.
constexpr double kLeastCurvature = 1e-6;

/// The unit of each stress component that makes the diagonal of Q equal to 1.
Vector unit_stresses(const StrengthTensor& tensor) {
  Vector diagonal;
  diagonal << tensor.normal[0], tensor.normal[1], tensor.normal[2], tensor.planes[0].shear,
      tensor.planes[1].shear, tensor.planes[2].shear;
  return diagonal.cwiseSqrt().cwiseInverse();
}

/// Q in the variables x = stress / `units`, with the Fiijj that `choose(plane)` gives.
template <class Choose>
Matrix quadratic_form(const StrengthTensor& tensor, const Vector& units, const Choose& choose) {
  Matrix form = Matrix::Identity(6, 6);
  const auto set = [&](std::size_t row, std::size_t column, double value) {
    const auto i = static_cast<Eigen::Index>(row);
    const auto j = static_cast<Eigen::Index>(column);
    form(i, j) = form(j, i) = value * units[i] * units[j];
  };
  for (std::size_t plane = 0; plane < 3; ++plane) {
    const auto [first, second] = kPlaneAxes.at(plane);
    set(first, second, choose(plane));
    set(first, 3 + plane, tensor.planes.at(plane).shear_coupling[0]);
    set(second, 3 + plane, tensor.planes.at(plane).shear_coupling[1]);
  }
  return form;
}

Vector linear_form(const StrengthTensor& tensor, const Vector& units) {
  return Vector(tensor.linear[0], tensor.linear[1], tensor.linear[2], 0, 0, 0).cwiseProduct(units);
}

/// A direction x >= 0 in which the surface is open, if any. The minimum of x'Qx - min(0, a'x)^2 over unit
/// vectors x >= 0 lies at a positive eigenvector of a principal submatrix of Q or of Q - aa' (Kaplan's test
/// of copositivity).
std::optional<Vector> open_in_orthant(const Matrix& quadratic, const Vector& linear) {
  for (unsigned subset = 1; subset < 64; ++subset) {
    Eigen::VectorXi axes(std::popcount(subset));
    for (int k = 0, count = 0; k < 6; ++k) {
      if ((subset & 1U << k) != 0) axes[count++] = k;
    }
    for (const double with_linear : {0.0, 1.0}) {
      const Matrix form = quadratic - with_linear * linear * linear.transpose();
      const Eigen::SelfAdjointEigenSolver<Matrix> eigen(form(axes, axes));
      for (Eigen::Index k = 0; k < eigen.eigenvalues().size() && eigen.eigenvalues()[k] < kLeastCurvature;
           ++k) {
        Vector x = Vector::Zero();
        x(axes) = eigen.eigenvectors().col(k).cwiseAbs();
        const double relief = std::min(linear.dot(x), 0.0);
        if (x.dot(quadratic * x) - relief * relief < kLeastCurvature) return x;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Stress> open_direction(const StrengthTensor& tensor) {
  const Vector units = unit_stresses(tensor);
  // A quick sufficient test: the surface is closed if Q - aa' is positive definite for some couplings within
  // their ranges.
  const Matrix central = quadratic_form(tensor, units, [&](std::size_t plane) {
    const Range range = tensor.planes.at(plane).coupling;
    return std::clamp(coupling_from_tsai_wu(tensor, plane, 0), range.low, range.high);
  });
  const Vector linear = linear_form(tensor, units);
  const Matrix margin = central - linear * linear.transpose() - kLeastCurvature * Matrix::Identity(6, 6);
  if (margin.allFinite() && margin.llt().info() == Eigen::Success) return std::nullopt;

  // The exact test, for each combination of signs of the normal stresses. The shears enter only by their
  // size.
  for (unsigned signs = 0; signs < 8; ++signs) {
    const auto negative = [signs](std::size_t axis) { return (signs >> axis & 1U) != 0; };
    Vector signed_units = units;
    for (unsigned axis = 0; axis < 3; ++axis) signed_units[axis] *= negative(axis) ? -1 : 1;
    const Matrix quadratic = quadratic_form(tensor, signed_units, [&](std::size_t plane) {
      const Range range = tensor.planes.at(plane).coupling;
      return negative(kPlaneAxes.at(plane)[0]) == negative(kPlaneAxes.at(plane)[1]) ? range.high : range.low;
    });
    if (const auto x = open_in_orthant(quadratic, linear_form(tensor, signed_units))) {
      Stress direction{};
      Vector::Map(direction.data()) = x->cwiseProduct(signed_units).normalized();
      return direction;
    }
  }
  return std::nullopt;
}

}  // namespace beadwise
