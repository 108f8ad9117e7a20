#include "mechanics/loads/free_motion.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>
#include <boost/pending/disjoint_sets.hpp>
#include <fmt/core.h>

#include "core/text.hpp"

namespace beadwise {
namespace {

/// A rigid-body motion: three translations, and three rotations times the body's size.
using Motion = Eigen::Matrix<double, 6, 1>;
/// The sum of r rᵀ over a body's supports, where r·m is how far the motion m moves the support. The free
/// motions are its null space.
using Restraint = Eigen::Matrix<double, 6, 6>;

/// Describes the free motions, as in "slide along x, y and turn about z". Empty if there is none.
std::string describe_free(const Restraint& restraint) {
  const Eigen::SelfAdjointEigenSolver<Restraint> modes(restraint);
  // An eigenvalue is zero if it is within rounding error, absolutely or beside the largest one.
  constexpr double kAbsoluteTolerance = 1e-10, kRelativeTolerance = 1e-14;
  // A rotation is named if it has this share of the free motions. It affects only the wording.
  constexpr double kLeastRotationShare = 1e-4;
  const double negligible = kAbsoluteTolerance + kRelativeTolerance * modes.eigenvalues()[5];
  Motion free_share = Motion::Zero();
  for (int k = 0; k < 6 && modes.eigenvalues()[k] < negligible; ++k)
    free_share += modes.eigenvectors().col(k).cwiseAbs2();
  if (free_share.isZero(0)) return {};
  std::vector<std::string> slides;
  std::vector<std::string> turns;
  for (int k = 0; k < 3; ++k) {
    if (restraint(k, k) < negligible) slides.emplace_back(1, "xyz"[k]);
    if (free_share[3 + k] > kLeastRotationShare) turns.emplace_back(1, "xyz"[k]);
  }
  std::vector<std::string> motions;
  if (!slides.empty()) motions.push_back("slide along " + join(slides));
  if (!turns.empty()) motions.push_back("turn about " + join(turns));
  return motions.empty() ? "slide obliquely" : join(motions, " and ");
}

}  // namespace

RigidBodies::RigidBodies(const FeModel& model) : model_(model), body_of_(model.mesh.point_count(), SIZE_MAX) {
  const Mesh& mesh = model.mesh;
  boost::disjoint_sets_with_storage<> pieces(mesh.point_count());
  std::vector<bool> is_joined(mesh.point_count());
  std::vector<std::size_t> points;
  const auto join_points = [&] {
    for (const std::size_t point : points) {
      pieces.union_set(points[0], point);
      is_joined[point] = true;
    }
    points.clear();
  };
  for (std::size_t cell = 0; cell < mesh.cell_count(); ++cell) {
    mesh.cell_points(cell, points);
    join_points();
  }
  for (const auto* groups : {&model.constraints.attachments, &model.constraints.interfaces}) {
    for (const std::vector<Label>& nodes : *groups) {
      for (const Label node : nodes) points.push_back(*mesh.find_point(node));
      join_points();
    }
  }
  for (const auto& equation : model.constraints.equations) {
    for (const auto& term : equation) {
      if (const std::size_t point = *mesh.find_point(term.freedom.first); is_joined[point])
        points.push_back(point);
    }
    join_points();
  }
  for (std::size_t cell = 0; cell < mesh.cell_count(); ++cell) {
    mesh.cell_points(cell, points);
    std::size_t& number = body_of_[pieces.find_set(points[0])];
    if (number == SIZE_MAX) {
      number = bodies_.size();
      bodies_.push_back({cell, mesh.point(points[0])});
    }
    Body& body = bodies_[number];
    body.size = std::max(body.size, (mesh.point(points[2]) - body.origin).norm());
  }
  for (std::size_t point = 0; point < mesh.point_count(); ++point)
    body_of_[point] = body_of_[pieces.find_set(point)];
}

std::string RigidBodies::free_motion(const Loads& loads) const {
  const Mesh& mesh = model_.mesh;
  const auto body_at = [&](const Freedom& freedom) { return body_of_[*mesh.find_point(freedom.first)]; };
  std::set<Label> references;
  for (const std::vector<Label>& nodes : model_.constraints.attachments) {
    if (!nodes.empty()) references.insert(nodes.front());
  }
  // How far each of the six rigid-body motions moves a degree of freedom.
  const auto row_of = [&](const Freedom& freedom) {
    const Body& body = bodies_[body_at(freedom)];
    const Vector3 along = model_.direction_of(freedom);
    const Vector3 lever = (mesh.position_of(freedom.first) - body.origin).cross(along) * (1 / body.size);
    if (model_.is_rotation_node(freedom.first) || (freedom.second > 3 && references.contains(freedom.first)))
      return Motion(0, 0, 0, along[0], along[1], along[2]);
    return freedom.second > 3 ? Motion::Zero()
                              : Motion(along[0], along[1], along[2], lever[0], lever[1], lever[2]);
  };
  std::vector<Restraint> restraints(bodies_.size(), Restraint::Zero());
  for (const auto& [freedom, value] : loads.displacements) {
    if (body_at(freedom) == SIZE_MAX) continue;
    const Motion row = row_of(freedom);
    restraints[body_at(freedom)] += row * row.transpose();
  }
  for (const auto& equation : model_.constraints.equations) {
    Motion row = Motion::Zero();
    std::size_t body = SIZE_MAX;
    double largest = 0;
    bool restrains = true;
    for (const auto& [freedom, coefficient] : equation) {
      largest = std::max(largest, std::abs(coefficient));
      // A node that belongs to no element absorbs any motion, unless it is supported.
      restrains = restrains && (body_at(freedom) != SIZE_MAX || loads.displacements.contains(freedom));
      if (body_at(freedom) == SIZE_MAX) continue;
      body = body_at(freedom);
      row += coefficient * row_of(freedom);
    }
    if (restrains && body != SIZE_MAX && largest > 0)
      restraints[body] += row * row.transpose() / (largest * largest);
  }
  for (std::size_t body = 0; body < bodies_.size(); ++body) {
    // A plane element stays in its plane.
    if (mesh.corner_count(bodies_[body].cell) == 0) restraints[body].diagonal().segment<3>(2).array() += 1;
    if (const std::string motion = describe_free(restraints[body]); !motion.empty()) {
      return (bodies_.size() == 1
                  ? "the model"
                  : fmt::format("the piece with element {}", mesh.cell_label(bodies_[body].cell))) +
             " is free to " + motion;
    }
  }
  return {};
}

}  // namespace beadwise
