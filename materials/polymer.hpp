#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/node.hpp"
#include "materials/viscosity.hpp"

namespace beadwise {

/// What is known of a polymer before any coupon is tested. Calibration starts from these values.
struct Polymer {
  std::string name;
  std::string description;
  double density = kMissing;
  double melt_density = kMissing;
  double specific_heat = kMissing;
  double conductivity = kMissing;
  double latent_heat = 0;
  double glass_transition = kMissing;
  double softening_temperature = kMissing;  ///< Where flow starts: the melting point, if there is one.
  double print_temperature = kMissing;      ///< The nozzle temperature for a table that gives none.
  double strength = kMissing;               ///< The tensile strength of the void-free polymer.
  double modulus = kMissing;
  double poisson_ratio = 0.35;
  double healing_time = kMissing;  ///< Reptation time at the flow curve's reference temperature.
  Viscosity viscosity;
  std::map<std::string, std::string> sources;  ///< The source of each value, by its key in the polymer file.
  /// Process constants from an earlier calibration, by name. They become the priors of the next.
  Node constants = Node::table();

  [[nodiscard]] double diffusivity() const { return conductivity / (density * specific_heat); }
};

/// Refuses a polymer with a value that is missing or impossible.
void require_possible(const Polymer& polymer);

Polymer polymer_from(const Node& document);
Node to_node(const Polymer& polymer);

/// The base polymer in a name such as "Generic PLA+": the first word that names a built-in polymer, or else
/// the first word. In lower case.
std::string polymer_family(std::string_view name);

/// The polymers and fillers that a name states, without brand and colour: "abs" for "Generic ABS+", "abs cf"
/// for "ABS-CF20", "abs pc" for "PC/ABS". Empty if it states no polymer that is known here.
std::string polymer_composition(std::string_view name);
/// Whether two material names mean the same material, so that strengths of one apply to the other. They must
/// have the same `polymer_composition`, or the same words if the first has no known composition.
bool is_same_polymer(std::string_view first, std::string_view second);

std::vector<std::string> library_polymer_names();
/// The built-in polymer of this name, in any letter case. Empty if there is none.
std::optional<Polymer> library_polymer(std::string_view name);

}  // namespace beadwise
