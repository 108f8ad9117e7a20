#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/number.hpp"
#include "ingest/cell_shape.hpp"
#include "ingest/deck_flattening.hpp"
#include "ingest/load_step.hpp"
#include "ingest/stress.hpp"

namespace beadwise {

/// What a CalculiX or Abaqus deck says of its model, loads and output. Numbers are in the deck's own units,
/// and names are plain, as `Keyword::plain` gives them.
struct CalculixDeck {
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
  bool removes_elements = false;
  std::optional<Frame> frd_frame = Frame::global;  ///< Empty if the steps differ in it.

  /// The direction in which a freedom moves its node, or about which it turns it.
  [[nodiscard]] Vector3 direction_of(const Freedom& freedom) const;
  [[nodiscard]] bool is_rotation_node(Label node) const;
  /// Whether a point is at another temperature than it started at.
  [[nodiscard]] bool is_thermal(const Loads& loads) const;
};

/// A deck that ccx has solved as it stands. Refuses one that ccx has read otherwise than its author meant it,
/// and one whose model is free to move.
CalculixDeck read_solved_deck(const std::filesystem::path& path);

/// A deck that is yet to be solved, as static steps: one for each load case. Its orientations are not read.
/// Refuses a step that cannot be written again whole, and a model that is free to move.
CalculixDeck read_deck_to_solve(const FlatDeck& flat, std::vector<Finding>& findings);

}  // namespace beadwise
