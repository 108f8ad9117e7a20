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
/// square of the fill. Parallel lines of infill also lose their strength across the beads, nearly all of it
/// at a fill of π/4. These rules for sparse material are assumptions: no printed part has validated them.
///
/// The mesh is in mm; stresses, moduli and densities are SI.
class PrintedPart {
 public:
  /// How an element differs from the solid laminate of its beads. The factors are at most 1, and multiply.
  struct Element {
    std::uint32_t layup;    ///< The index of its layup, which other elements may share.
    float fill;             ///< The share of its volume that is plastic, as `averaged_fill` gives it.
    float strength_factor;  ///< The factor on all strengths, for that fill.
    float contact;          ///< The factor across the beads, for lines of infill that hardly touch.
    float bond;             ///< The factor between the layers, for the emptiest layer through the element.
    float
        healing;  ///< The factor between the layers for a long layer time. It leaves the stiffness as it is.
    float layer_time;  ///< The longest among its beads.
  };
  /// The solid laminate that has one ply for each share of beads.
  struct Layup {
    std::vector<BeadShare> shares;  ///< The largest first.
    std::vector<Matrix6d>
        to_ply;               ///< For each share: from the laminate's stress in `axes` to the ply's stress.
    Elasticity elasticity;    ///< In `axes`, without the coupling of shear and extension.
    Axes axes = kGlobalAxes;  ///< The material axes of the first share, in the mesh's coordinates.
  };

  /// Places the mesh and maps the beads onto it. Prefer `map_part`, which also checks its input.
  ///
  /// `materials` is from `bead_materials`. `where` names the mesh in errors.
  PrintedPart(const Toolpath& path, std::vector<BeadMaterial> materials, const Mesh& mesh,
              const PlacementHint& hint, const LayerBond& bond, const Position& where,
              const Progress& progress = {});

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] const Placement& placement() const { return placement_; }
  /// The share of the part's plastic that lies within the mesh.
  [[nodiscard]] double overlay() const { return overlay_; }
  [[nodiscard]] const Element& element(std::size_t cell) const { return elements_[cell]; }
  [[nodiscard]] const Layup& layup(std::size_t cell) const { return layups_[elements_[cell].layup]; }
  /// The material of the commonest beads of the part.
  [[nodiscard]] const BeadMaterial& main_material() const { return materials_[main_class_]; }
  /// The material of the element's largest share of beads.
  [[nodiscard]] const BeadMaterial& material(std::size_t cell) const {
    return materials_[layup(cell).shares[0].bead_class];
  }
  /// The share of the element's plastic that lies within 10° of its main bead direction.
  [[nodiscard]] double main_direction_share(std::size_t cell) const;
  /// Whether any of the element's beads is printed outside the calibrated range.
  [[nodiscard]] bool is_extrapolated(std::size_t cell) const;

  /// The element's elastic constants in the axes of its layup, reduced for its voids.
  [[nodiscard]] Elasticity elasticity(std::size_t cell) const;
  [[nodiscard]] double density(std::size_t cell) const;
  /// A region number for each element. The elements of a region have nearly the same stiffness in the mesh's
  /// axes, so the stress is continuous between them and may be averaged.
  [[nodiscard]] std::vector<std::uint32_t> regions() const;
  /// The lowest allowable Xt, Yt or Zt among the element's plies, each in its own axes, times the element's
  /// factors. Other properties would not get the right factors.
  [[nodiscard]] double strength(std::size_t cell, Property property) const;
  /// The verdict on the ply that fails first under a stress in the mesh's axes. `criterion` is
  /// `&BeadMaterial::allowable` or `&BeadMaterial::mean`.
  [[nodiscard]] Verdict judge(std::size_t cell, const Stress& stress,
                              std::unique_ptr<Criterion> BeadMaterial::*criterion) const;

 private:
  /// Computes the rest of a layup from its shares.
  void complete(Layup& layup) const;

  std::vector<BeadMaterial> materials_;
  std::size_t main_class_;
  Mesh mesh_;
  Placement placement_;
  double overlay_ = 0;
  std::vector<Element> elements_;
  std::vector<Layup> layups_;
};

}  // namespace beadwise
