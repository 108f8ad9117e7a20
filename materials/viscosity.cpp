#include "materials/viscosity.hpp"

#include <array>
#include <vector>

#include "core/choice.hpp"
#include "io/quantity_key.hpp"

namespace beadwise {
namespace {

constexpr std::array<Choice<ViscosityLaw>, 3> kLaws{{{"power-law", ViscosityLaw::power_law},
                                                     {"carreau", ViscosityLaw::carreau},
                                                     {"cross", ViscosityLaw::cross}}};
constexpr std::array<Choice<ShiftLaw>, 2> kShifts{
    {{"arrhenius", ShiftLaw::arrhenius}, {"wlf", ShiftLaw::wlf}}};

/// The keys that the curve's viscosity law and shift law need.
std::vector<QuantityKey<Viscosity>> keys_of(const Viscosity& curve) {
  std::vector<QuantityKey<Viscosity>> keys{
      {"viscosity", &Viscosity::viscosity, Dimension::viscosity, {1, 1e8}},
      {"flow_index", &Viscosity::flow_index, Dimension::ratio, {0.05, 1}},
      {"reference_temperature", &Viscosity::reference_temperature, Dimension::temperature, {300, 800}}};
  if (curve.law != ViscosityLaw::power_law) {
    keys.push_back({"relaxation_time", &Viscosity::relaxation_time, Dimension::time, {1e-7, 1e4}});
  }
  if (curve.shift_law == ShiftLaw::arrhenius) {
    keys.push_back({"activation_energy", &Viscosity::activation_energy, Dimension::molar_energy, {0, 5e5}});
  } else {
    keys.push_back({"wlf_c1", &Viscosity::wlf_c1, Dimension::ratio, {0.1, 30}});
    keys.push_back({"wlf_c2", &Viscosity::wlf_c2, Dimension::temperature_difference, {10, 1000}});
  }
  return keys;
}

}  // namespace

void require_possible(const Viscosity& curve) { require_possible_quantities(curve, keys_of(curve), true); }

Viscosity viscosity_from(const Node& table) {
  Viscosity curve;
  curve.law = choose(kLaws, table.at("law").text(), "viscosity law", table.at("law").where()).value;
  curve.shift_law = choose(kShifts, table.at("shift").text(), "shift", table.at("shift").where()).value;
  const auto keys = keys_of(curve);
  std::vector<std::string> names = names_in(keys);
  names.insert(names.begin(), {"law", "shift"});
  table.allow_only(names);
  for (const auto& key : keys) curve.*key.member = kMissing;
  read_quantities(table, keys, curve);
  return curve;
}

Node to_node(const Viscosity& viscosity) {
  Node table =
      Node::table({{"law", name_in(kLaws, viscosity.law)}, {"shift", name_in(kShifts, viscosity.shift_law)}});
  write_quantities(viscosity, keys_of(viscosity), table);
  return table;
}

}  // namespace beadwise
