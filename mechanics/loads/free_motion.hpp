#pragma once

#include "mechanics/loads/fe_model.hpp"

namespace beadwise {

/// Finds rigid-body motions that a model's supports leave free. A body is a piece of the model that elements
/// and constraints join. Every joint counts as rigid, so a hinge or a sliding contact between two pieces is
/// not detected.
class RigidBodies {
 public:
  /// The model must outlive this object.
  explicit RigidBodies(const FeModel& model);

  /// Describes how a body can move without strain under the supports of `loads`, as in "the model is free to
  /// slide along x". Empty if every body is held.
  [[nodiscard]] std::string free_motion(const Loads& loads) const;

 private:
  struct Body {
    std::size_t cell;  ///< The body's first cell, which names it in messages.
    Vector3 origin;    ///< A point of the body, about which its rotations are taken.
    double size = 0;   ///< About the largest distance of a point from `origin`.
  };

  const FeModel& model_;
  std::vector<Body> bodies_;
  /// The index in `bodies_` for each point; SIZE_MAX for a point that is joined to no element.
  std::vector<std::size_t> body_of_;
};

}  // namespace beadwise
