#pragma once

#include <vector>

#include "core/progress.hpp"
#include "mechanics/laminate.hpp"
#include "part/mapping/placement.hpp"
#include "part/toolpath/bead_material.hpp"

namespace beadwise {

/// A mesh with the material that a toolpath lays into each element.
///
/// An element is a laminate of the beads in it. Below a fill of 1 its stiffness and strengths go with the
/// square of the fill, and parallel lines of infill lose their hold on each other at a fill of pi/4.
class PrintedPart {
 public:
  struct Element {
    std::uint32_t layup;
    float fill;
    float solid_share;  ///< Of the solid's strength.
    float contact;      ///< A further factor across the beads.
    float bond;         ///< A further factor between the layers, for the emptiest of them.
    float healing;      ///< Another for the layer time, which leaves the stiffness as it is.
    float layer_time;
  };
  struct Layup {
    std::vector<BeadShare> shares;
    std::vector<Matrix6d> to_ply;  ///< From the stress in the axes of the first share.
    Elasticity elasticity;         ///< In those axes, without the coupling of shear and extension.
    Axes axes;                     ///< In the mesh's coordinates.
  };

  /// `coupon_layer_time` is that of the coupons from which the strength between layers is known.
  PrintedPart(const Toolpath& path, const Model& model, std::vector<BeadMaterial> materials, const Mesh& mesh,
              const PlacementHint& hint, double coupon_layer_time, const Position& where,
              const Progress& progress = {});

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] const Placement& placement() const { return placement_; }
  /// The share of the print that lies within the mesh.
  [[nodiscard]] double overlay() const { return overlay_; }
  [[nodiscard]] const Element& element(std::size_t cell) const { return elements_[cell]; }
  [[nodiscard]] const Layup& layup(std::size_t cell) const { return layups_[elements_[cell].layup]; }
  /// Of the commonest beads of the part, and of an element.
  [[nodiscard]] const BeadMaterial& main_material() const { return materials_[main_]; }
  [[nodiscard]] const BeadMaterial& material(std::size_t cell) const {
    return materials_[layup(cell).shares[0].bead_class];
  }
  [[nodiscard]] double main_direction_share(std::size_t cell) const;
  [[nodiscard]] bool is_extrapolated(std::size_t cell) const;

  [[nodiscard]] Elasticity elasticity(std::size_t cell) const;
  [[nodiscard]] double density(std::size_t cell) const;
  /// For each element, a number that it shares with those of nearly its stiffness in the mesh's axes. The
  /// stress is continuous between them.
  [[nodiscard]] std::vector<std::uint32_t> regions() const;
  /// The lowest Xt, Yt or Zt among the element's beads, each in its own axes.
  [[nodiscard]] double strength(std::size_t cell, Property property) const;
  /// The verdict of the beads that fail first under a stress in the mesh's axes. `criterion` is allowable or
  /// mean.
  [[nodiscard]] Verdict judge(std::size_t cell, const Stress& stress,
                              std::unique_ptr<Criterion> BeadMaterial::*criterion) const;

 private:
  void build(Layup& layup) const;

  std::vector<BeadMaterial> materials_;
  std::size_t main_;
  Mesh mesh_;
  Placement placement_;
  double overlay_ = 0;
  std::vector<Element> elements_;
  std::vector<Layup> layups_;
};

}  // namespace beadwise
