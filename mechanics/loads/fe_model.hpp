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
/// them. Numbers are in the deck's units, not in SI. Names of sets are in upper case, without spaces and
/// quotes.
struct FeModel {
  struct Element {
    const ElementType* type;
    bool oriented = false;  ///< Whether the element's section has an *ORIENTATION.
    /// The material axes. Empty without an orientation, and for a cylindrical one, which varies within the
    /// element.
    std::optional<Axes> axes;
    /// Elements of one region have the same material and axes, so the stress is continuous between them.
    std::uint32_t region = 0;
  };

  /// A material that a section uses.
  struct Material {
    Position where;
    double modulus = kMissing;    ///< The first elastic constant.
    std::string expansion_lines;  ///< The text of its *EXPANSION keyword and data; empty if it has none.
    double expansion = kMissing;  ///< The expansion coefficient, if it is isotropic and constant.
  };

  /// Everything other than elements that joins nodes.
  struct Constraints {
    struct Term {
      Freedom freedom;
      double coefficient;
    };
    /// The nodes of each rigid body, coupling and MPC. The reference node of a body or coupling comes first.
    std::vector<std::vector<Label>> attachments;
    std::vector<std::vector<Label>> interfaces;  ///< The nodes of each tie and contact pair.
    std::vector<std::vector<Term>> equations;    ///< The terms of each *EQUATION.
    /// Maps the reference node of each rigid body to its rotation node, whose displacements are the body's
    /// rotations. The value is 0 for a body without a rotation node; a body without a reference node has the
    /// negated rotation node as its key.
    std::map<Label, Label> rotation_nodes;
    /// Maps the reference node of each distributing coupling to the degrees of freedom that it distributes.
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
  std::unordered_map<Label, Axes> nodal_axes;  ///< The local axes of nodes that have a *TRANSFORM.
  std::vector<double> initial_temperatures;    ///< For each point of the mesh; empty if the deck gives none.
  double absolute_zero = kMissing;  ///< From *PHYSICAL CONSTANTS; shows the scale of the temperatures.
  std::vector<LoadStep> steps;
  std::vector<std::filesystem::path> files;  ///< The deck's file, and the files that it includes.
  /// What reading the deck found that bears on the verdict, such as steps that were left out.
  std::vector<Finding> findings;
  bool removes_elements = false;  ///< Whether a step has a *MODEL CHANGE.
  /// The frame of the stresses in the .frd file; empty if it differs between steps.
  std::optional<Frame> frd_frame = Frame::global;

  /// The global direction in which a degree of freedom moves its node, or about which it rotates the node.
  [[nodiscard]] Vector3 direction_of(const Freedom& freedom) const;
  [[nodiscard]] bool is_rotation_node(Label node) const;
  /// Whether the loads take any point away from its initial temperature.
  [[nodiscard]] bool is_thermal(const Loads& loads) const;
};

}  // namespace beadwise
