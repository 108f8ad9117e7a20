#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "mechanics/mesh/mesh.hpp"

namespace beadwise {

/// A node's label, and a degree of freedom: 1 to 3 move it along its own axes, and 4 to 6 turn it.
using Freedom = std::pair<Label, int>;
/// A cell of the mesh, and one of its faces from 0.
using FaceOfCell = std::pair<std::size_t, std::size_t>;

/// All that acts on a model at one moment, in the units of its deck.
struct Loads {
  /// Gravity or spin.
  struct BodyLoad {
    std::string set, label;
    double magnitude;
    std::vector<double> direction;  ///< The fields that follow.

    std::vector<Label> elements;  ///< The members of `set`. Without a set the load acts on all elements.

    bool operator==(const BodyLoad&) const = default;
  };

  std::map<Freedom, double> displacements;  ///< Supports, and prescribed motions.
  std::map<Freedom, double> forces;
  std::map<FaceOfCell, double> pressures;
  std::vector<BodyLoad> body_loads;
  std::vector<double> temperatures;  ///< Of each point of the mesh; empty if no step has set any.

  [[nodiscard]] bool moves_supports() const;
  /// The factor that makes these loads of `other`'s, if there is a positive one and the supports are the
  /// same.
  [[nodiscard]] std::optional<double> multiple_of(const Loads& other) const;
};

/// A step of a deck, or one *LOAD CASE of a step, with the loads at its end.
struct LoadStep {
  enum class Procedure : std::uint8_t { statics, buckling, transient, other };

  std::string name;
  Position where;
  Procedure procedure = Procedure::other;
  bool perturbation = false;
  bool resets_time = false;
  double period = 1, end_time = 0;
  bool prints = false;  ///< Stresses, to the .dat file.
  bool files = false;   ///< To the .frd file.

  Loads loads;
  /// What keeps `loads` from being the whole of the step, such as a load from a user's subroutine.
  std::optional<Finding> not_followed;
  bool changes_model = false;

  /// Its own lines, to write it again: *STEP, what steers the solver, and the requests for output.
  std::string heading, controls, requests;
};

}  // namespace beadwise
