#include "envelope/criteria/strength_tensor.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "envelope/criteria/batch_kernel.hpp"

namespace beadwise {
namespace {

/// One plane's terms under the square root. `worse` is 2 Fiijj s_i s_j with the end of the coupling's range
/// that gives the higher index, written without a branch.
inline double plane_terms(const StrengthTensor::Plane& plane, double first, double second, double shear) {
  const double t = std::abs(shear);
  const double product = first * second;
  const double worse = (plane.coupling.high + plane.coupling.low) * product +
                       (plane.coupling.high - plane.coupling.low) * std::abs(product);
  return worse +
         t * (plane.shear * t + 2 * plane.shear_coupling[0] * first + 2 * plane.shear_coupling[1] * second);
}

BEADWISE_VECTORIZED void evaluate_tensor(const StrengthTensor f, std::span<const Stress> stresses,
                                         std::span<double> indices) {
  // The stress across the layers below which it earns no credit.
  const double floor = f.denies_pressure_credit ? 0 : -HUGE_VAL;
  evaluate_in_blocks(
      stresses, indices, [&f, floor](double s1, double s2, double s3, double s12, double s23, double s13) {
        const double linear = f.linear[0] * s1 + f.linear[1] * s2;
        const double in_layer =
            f.normal[0] * s1 * s1 + f.normal[1] * s2 * s2 + plane_terms(f.planes[0], s1, s2, s12);
        const auto index = [&](double across) {
          const double square = in_layer + f.normal[2] * across * across +
                                plane_terms(f.planes[1], s2, across, s23) +
                                plane_terms(f.planes[2], s1, across, s13);
          return linear + f.linear[2] * across + std::sqrt(std::abs(square));
        };
        const double as_given = index(s3);
        const double without_pressure = index(s3 > floor ? s3 : floor);
        return as_given > without_pressure ? as_given : without_pressure;
      });
}

/// 1 / sqrt(Xt Xc) of an axis.
double tsai_wu_weight(const StrengthTensor& tensor, std::size_t axis) {
  return std::sqrt(tensor.normal.at(axis) - tensor.linear.at(axis) * tensor.linear.at(axis));
}

double tsai_wu_scale(const StrengthTensor& tensor, std::size_t plane) {
  return tsai_wu_weight(tensor, kPlaneAxes.at(plane)[0]) * tsai_wu_weight(tensor, kPlaneAxes.at(plane)[1]);
}

double linear_product(const StrengthTensor& tensor, std::size_t plane) {
  return tensor.linear.at(kPlaneAxes.at(plane)[0]) * tensor.linear.at(kPlaneAxes.at(plane)[1]);
}

}  // namespace

StrengthTensor uncoupled_tensor(const Card& card) {
  StrengthTensor tensor;
  for (std::size_t k = 0; k < 3; ++k) {
    const double tension = 1 / card[kPositiveStrength.at(k)];
    const double compression = 1 / card[kNegativeStrength.at(k)];
    const double shear = 1 / card[kPositiveStrength.at(3 + k)];
    tensor.linear.at(k) = (tension - compression) / 2;
    tensor.normal.at(k) = (tension + compression) * (tension + compression) / 4;
    tensor.planes.at(k).shear = shear * shear;
  }
  return tensor;
}

double coupling_from_tsai_wu(const StrengthTensor& tensor, std::size_t plane, double normalised) {
  return normalised * tsai_wu_scale(tensor, plane) + linear_product(tensor, plane);
}

double tsai_wu_from_coupling(const StrengthTensor& tensor, std::size_t plane, double coupling) {
  return (coupling - linear_product(tensor, plane)) / tsai_wu_scale(tensor, plane);
}

double shear_correlation(const StrengthTensor& tensor, std::size_t plane, std::size_t side) {
  const StrengthTensor::Plane& terms = tensor.planes.at(plane);
  return terms.shear_coupling.at(side) /
         (tsai_wu_weight(tensor, kPlaneAxes.at(plane).at(side)) * std::sqrt(terms.shear));
}

double slope_from_correlation(const StrengthTensor& tensor, std::size_t plane, std::size_t side,
                              double correlation) {
  const std::size_t axis = kPlaneAxes.at(plane).at(side);
  return -(tensor.linear.at(axis) + correlation * tsai_wu_weight(tensor, axis)) /
         std::sqrt(tensor.planes.at(plane).shear);
}

void TensorCriterion::evaluate(std::span<const Stress> stresses, std::span<double> indices) const {
  evaluate_tensor(tensor_, stresses, indices);
}

}  // namespace beadwise
