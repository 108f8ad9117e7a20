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
  double softening_temperature = kMissing;  ///< Where it starts to flow: the melting point, if it has one.
  double print_temperature = kMissing;      ///< Used where a table gives none.
  double strength = kMissing;               ///< Of the void-free polymer in tension.
  double modulus = kMissing;
  double poisson_ratio = 0.35;
  double healing_time = kMissing;  ///< Reptation time at the flow curve's reference temperature.
  Viscosity viscosity;
  std::map<std::string, std::string> sources;  ///< By key: where its value comes from.
  Node constants = Node::table();  ///< Calibrated constants of the process, by name. They become the priors.

  [[nodiscard]] double diffusivity() const { return conductivity / (density * specific_heat); }
};

/// Refuses a polymer with a value that is missing or impossible.
void require_possible(const Polymer& polymer);

Polymer polymer_from(const Node& document);
Node to_node(const Polymer& polymer);

/// The base polymer in a name such as "Generic PLA+" or "PA6-CF20": a built-in one, or else its first word.
std::string polymer_family(std::string_view name);

/// The polymers and fillers that a name states, without brand and colour: "abs" for "Generic ABS+", "abs cf"
/// for "ABS-CF20", "abs pc" for "PC/ABS". Empty if it states no polymer that is known here.
std::string polymer_composition(std::string_view name);
/// Whether strengths of the one hold for the other: they have one composition, or else one name.
bool is_same_polymer(std::string_view first, std::string_view second);

std::vector<std::string> library_polymer_names();
/// The built-in polymer of this name, in any letter case.
std::optional<Polymer> library_polymer(std::string_view name);

}  // namespace beadwise
