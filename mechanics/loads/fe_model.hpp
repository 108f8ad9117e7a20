#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "core/number.hpp"
#include "mechanics/loads/load_step.hpp"
#include "mechanics/mesh/cell_shape.hpp"
#include "mechanics/stress.hpp"

namespace beadwise {

/// A finite-element model: its mesh, sets, constraints and load steps, as a CalculiX or Abaqus deck states
/// them. Numbers are in the deck's own units. Names of sets are in upper case, without spaces and quotes.
struct FeModel {
  struct Element {
    const ElementType* type;
    bool oriented = false;
    /// Empty without an orientation, and for a cylindrical one, which varies within the element.
    std::optional<Axes> axes;
    /// Elements of one region have the same material and axes, so the stress is continuous between them.
    std::uint32_t region = 0;
  };

  /// A material that a section uses.
  struct Material {
    Position where;
    double modulus = kMissing;    ///< The first elastic constant.
    std::string expansion_lines;  ///< Its *EXPANSION, if it has any.
    double expansion = kMissing;  ///< The coefficient, if that is one number.
  };

  /// What joins nodes besides elements.
  struct Constraints {
    struct Term {
      Freedom freedom;
      double coefficient;
    };
    std::vector<std::vector<Label>> attachments;  ///< The nodes of each rigid body, coupling and MPC.
    std::vector<std::vector<Label>> interfaces;   ///< Those of each tie and contact pair.
    std::vector<std::vector<Term>> equations;
    /// The node whose displacements are the rotations of a rigid body, by its reference node; 0 if it has
    /// none.
    std::map<Label, Label> rotation_nodes;
    /// The freedoms of each distributing coupling, by its reference node.
    std::map<Label, std::set<int>> distributed;
    bool has_contact = false;
  };

  std::string name;
  Mesh mesh;                                    ///< The solid and plane elements.
  std::vector<Element> elements;                ///< One for each cell.
  std::map<Label, std::string> other_elements;  ///< Shells, beams, springs and the like, with their types.
  std::map<std::string, std::vector<Label>> element_sets, node_sets;
  std::vector<Material> materials;
  Constraints constraints;
  std::unordered_map<Label, Axes> nodal_axes;  ///< From *TRANSFORM.
  std::vector<double> initial_temperatures;    ///< Of each point; empty if none is given.
  double absolute_zero = kMissing;
  std::vector<LoadStep> steps;
  std::vector<std::filesystem::path> files;  ///< That it was read from, with those that they include.
  std::vector<Finding>
      findings;  ///< Such as steps that were left out. They bear on the outcome of its check.
  bool removes_elements = false;
  std::optional<Frame> frd_frame = Frame::global;  ///< Empty if the steps differ in it.

  /// The direction in which a freedom moves its node, or about which it turns it.
  [[nodiscard]] Vector3 direction_of(const Freedom& freedom) const;
  [[nodiscard]] bool is_rotation_node(Label node) const;
  /// Whether a point is at another temperature than it started at.
  [[nodiscard]] bool is_thermal(const Loads& loads) const;
};

}  // namespace beadwise
