#include "envelope/laminate.hpp"

#include <Eigen/LU>

namespace beadwise {
namespace {

using Matrix = Eigen::Matrix<double, 6, 6>;

Matrix6 to_array(const Matrix& matrix) {
  Matrix6 result{};
  for (Eigen::Index i = 0; i < 6; ++i) Eigen::RowVectorXd::Map(result[i].data(), 6) = matrix.row(i);
  return result;
}

Matrix to_matrix(const Matrix6& rows) {
  Matrix matrix;
  for (Eigen::Index i = 0; i < 6; ++i) matrix.row(i) = Eigen::RowVectorXd::Map(rows[i].data(), 6);
  return matrix;
}

/// Takes global stress into these axes.
Matrix rotation(const Axes& axes) {
  Matrix matrix;
  for (Eigen::Index j = 0; j < 6; ++j) {
    Stress unit{};
    unit[j] = 1;
    matrix.col(j) = Eigen::VectorXd::Map(to_material(unit, axes).data(), 6);
  }
  return matrix;
}

Matrix compliance_matrix(const Elasticity& e) {
  Matrix matrix = Matrix::Zero(6, 6);
  matrix.diagonal() << 1 / e.e1, 1 / e.e2, 1 / e.e3, 1 / e.g12, 1 / e.g23, 1 / e.g13;
  matrix(0, 1) = matrix(1, 0) = -e.nu12 / e.e1;
  matrix(0, 2) = matrix(2, 0) = -e.nu13 / e.e1;
  matrix(1, 2) = matrix(2, 1) = -e.nu23 / e.e2;
  return matrix;
}

}  // namespace

Matrix6 stiffness_matrix(const Elasticity& elasticity) {
  return to_array(compliance_matrix(elasticity).inverse());
}

Laminate laminate_of(const Elasticity& elasticity, std::span<const double> angles) {
  std::vector<Ply> plies;
  for (const double angle : angles)
    plies.push_back({elasticity, angle, 1 / static_cast<double>(angles.size())});
  return laminate_of(plies);
}

Laminate laminate_of(std::span<const Ply> plies) {
  // Each layer's stress follows from what all share: the strains 11, 22, 12 and the stresses 33, 23, 13.
  std::vector<Matrix> stress_from_shared;
  Matrix mean_stress = Matrix::Zero(6, 6);
  Matrix mean_strain = Matrix::Zero(6, 6);
  for (const auto& [elasticity, angle, share] : plies) {
    const Matrix turn = rotation(raster_axes(kGlobalAxes[2], angle));
    const Matrix compliance = turn.transpose() * compliance_matrix(elasticity) * turn;
    Matrix shared = Matrix::Identity(6, 6);
    for (const Eigen::Index in_layer : {0, 1, 3})
      shared.row(in_layer) = compliance.row(in_layer) * plies[0].elasticity.e1;
    const Matrix stress = shared.inverse();
    stress_from_shared.emplace_back(turn * stress);
    mean_stress += share * stress;
    mean_strain += share * compliance * stress;
  }
  const Matrix shared_from_mean = mean_stress.inverse();
  const Matrix compliance = mean_strain * shared_from_mean;
  Laminate laminate{to_array(compliance.inverse()), to_array(compliance)};
  for (const Matrix& stress : stress_from_shared)
    laminate.layer_stress.push_back(to_array(stress * shared_from_mean));
  return laminate;
}

std::vector<Matrix6> layer_maps(const Card& card, const Vector3& build, std::span<const double> angles) {
  std::vector<Matrix6> maps;
  if (angles.size() == 1 || !card.has(Property::E1)) {
    for (const double angle : angles) maps.push_back(to_array(rotation(raster_axes(build, angle))));
    return maps;
  }
  for (const Matrix6& layer : laminate_of(elasticity_of(card), angles).layer_stress) {
    maps.push_back(to_array(to_matrix(layer) * rotation(raster_axes(build, 0))));
  }
  return maps;
}

}  // namespace beadwise
