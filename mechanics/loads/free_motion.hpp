#pragma once

#include "mechanics/loads/fe_model.hpp"

namespace beadwise {

/// The pieces of a model that its elements and constraints join. Any joint counts as rigid, so a hinge or a
/// sliding contact between two pieces is not found.
class RigidBodies {
 public:
  /// The model must outlive this.
  explicit RigidBodies(const FeModel& model);

  /// Says how a piece can move without strain under these supports; empty if none can.
  [[nodiscard]] std::string free_motion(const Loads& loads) const;

 private:
  struct Body {
    std::size_t cell;  ///< Its first.
    Vector3 origin;
    double size = 0;
  };

  const FeModel& model_;
  std::vector<Body> bodies_;
  std::vector<std::size_t> body_of_;  ///< By point; beyond the bodies for one that is joined to no element.
};

}  // namespace beadwise
