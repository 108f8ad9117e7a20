#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "mechanics/mesh/mesh.hpp"

namespace beadwise {

/// A node's label and a degree of freedom: 1 to 3 are translations along the node's local axes, and 4 to 6
/// rotations about them.
using Freedom = std::pair<Label, int>;
/// The index of a cell, and that of one of its faces, counted from 0.
using FaceOfCell = std::pair<std::size_t, std::size_t>;

/// All supports and loads that act on a model at one time, in the units of its deck.
struct Loads {
  /// Gravity or a centrifugal load.
  struct BodyLoad {
    std::string set, label;  ///< The element set, and "GRAV" or "CENTRIF".
    double magnitude;
    /// For GRAV, the direction. For CENTRIF, a point on the axis and the direction of the axis.
    std::vector<double> direction;

    std::vector<Label> elements;  ///< The members of `set`. Without a set the load acts on all elements.

    bool operator==(const BodyLoad&) const = default;
  };

  std::map<Freedom, double> displacements;  ///< Supports, and prescribed motions.
  std::map<Freedom, double> forces;
  std::map<FaceOfCell, double> pressures;
  std::vector<BodyLoad> body_loads;
  std::vector<double> temperatures;  ///< For each point of the mesh; empty if no step has set any.

  /// Whether any prescribed displacement is not zero.
  [[nodiscard]] bool moves_supports() const;
  /// The positive factor f for which these loads are f times `other`, with the same supports. Empty if there
  /// is no such factor, or if either has temperatures.
  [[nodiscard]] std::optional<double> multiple_of(const Loads& other) const;
};

/// A step of a deck, or one *LOAD CASE of a step, with the loads at its end.
struct LoadStep {
  enum class Procedure : std::uint8_t { statics, buckling, transient, other };

  std::string name;
  Position where;
  Procedure procedure = Procedure::other;
  bool perturbation = false;
  bool resets_time = false;         ///< Whether the step has TIME RESET or TOTAL TIME AT START.
  double period = 1, end_time = 0;  ///< The step's duration, and the total time at its end.
  bool writes_dat = false;          ///< Whether the step writes its stresses to the .dat file.
  bool writes_frd = false;          ///< Whether the step writes its stresses to the .frd file.

  Loads loads;
  /// Set if `loads` does not describe the whole step. It names the cause, such as a load from a user
  /// subroutine.
  std::optional<Finding> unhandled_load;
  bool changes_model = false;  ///< Whether this step or an earlier one has a *MODEL CHANGE or *CHANGE.

  /// The text with which to write the step again: its *STEP line, its procedure and solver controls, and its
  /// output requests other than *EL PRINT.
  std::string heading, controls, requests;
};

}  // namespace beadwise
