#include "ingest/fea/deck_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numeric/statistics.hpp"
#include "core/text.hpp"
#include "mechanics/loads/free_motion.hpp"

namespace beadwise {
namespace {

/// Throws the error for a load or support that CalculiX ignores.
[[noreturn]] void refuse_freedom(const LoadStep& step, const Freedom& freedom, std::string_view what,
                                 std::string_view cause, const std::string& remedy) {
  throw InputError(step.where,
                   fmt::format("CalculiX ignores the {} on degree of freedom {} of node {}, {}", what,
                               freedom.second, freedom.first, cause),
                   remedy);
}

/// Refuses loads and supports that have no effect in CalculiX. `in_element` says for each point whether it
/// belongs to an element, and `attached` holds the nodes of constraints.
void require_acting_loads(const FeModel& deck, const LoadStep& step, const std::vector<bool>& in_element,
                          const std::set<Label>& attached) {
  const auto& distributed = deck.constraints.distributed;
  for (const auto& [freedom, force] : step.loads.forces) {
    const bool is_solid = in_element[*deck.mesh.find_point(freedom.first)];
    const bool is_reference = deck.constraints.rotation_nodes.contains(freedom.first);
    if (const auto coupling = distributed.find(freedom.first); coupling != distributed.end()) {
      if (!coupling->second.contains(freedom.second))
        refuse_freedom(step, freedom, "load", "which its coupling does not distribute",
                       "Give *DISTRIBUTING the line 1,6");
    } else if (is_solid && freedom.second > 3 && !is_reference) {
      refuse_freedom(step, freedom, "moment", "as the nodes of solids cannot turn",
                     "Apply it through a *COUPLING or a *RIGID BODY");
    } else if (!is_solid && !attached.contains(freedom.first)) {
      refuse_freedom(step, freedom, "load", "which is joined to nothing",
                     "Load a node of the mesh, or couple this one to it");
    }
  }
  for (const auto& [freedom, displacement] : step.loads.displacements) {
    if (distributed.contains(freedom.first))
      refuse_freedom(step, freedom, "support", "as a distributing coupling only spreads forces",
                     "Use *KINEMATIC");
  }
}

}  // namespace

void require_no_dropped_rotations(const FeModel& deck) {
  for (const LoadStep& step : deck.steps) {
    for (const auto* values : {&step.loads.forces, &step.loads.displacements}) {
      for (const auto& [freedom, value] : *values) {
        if (freedom.second > 3 && deck.constraints.rotation_nodes.contains(freedom.first))
          refuse_freedom(step, freedom, values == &step.loads.forces ? "moment" : "support",
                         "which is the reference node of a rigid body",
                         "Put it on the body's ROT NODE, and solve again");
      }
    }
  }
}

void require_valid_loads(const FeModel& deck) {
  if (deck.steps.empty()) return;
  const bool expands = std::ranges::any_of(
      deck.materials, [](const auto& material) { return !material.expansion_lines.empty(); });
  for (const LoadStep& step : deck.steps) {
    if (!expands && deck.is_thermal(step.loads))
      throw InputError(step.where,
                       "the step changes the temperature, and no material has an expansion coefficient",
                       "Add *EXPANSION to the part's *MATERIAL");
  }
  // What shells, beams and springs are joined to is not known here.
  if (!deck.other_elements.empty()) return;
  const std::vector<bool> in_element = deck.mesh.points_in_cells();
  std::set<Label> attached;
  for (const std::vector<Label>& nodes : deck.constraints.attachments)
    attached.insert(nodes.begin(), nodes.end());
  for (const auto& equation : deck.constraints.equations) {
    for (const auto& term : equation) attached.insert(term.freedom.first);
  }
  const RigidBodies bodies(deck);
  for (const LoadStep& step : deck.steps) {
    require_acting_loads(deck, step, in_element, attached);
    if (step.procedure != LoadStep::Procedure::statics && step.procedure != LoadStep::Procedure::buckling)
      continue;
    if (const std::string motion = bodies.free_motion(step.loads); !motion.empty())
      throw InputError(step.where, motion, "Add supports with *BOUNDARY that stop this rigid-body motion");
  }
}

std::optional<Unit> stress_unit_of(const FeModel& deck, double modulus, const std::optional<Unit>& stated,
                                   std::vector<Finding>& findings) {
  // A deck may hold an effective or a handbook modulus, so the expected unit is accepted within a wide
  // factor, and another unit is inferred only from a near match. Both factors are chosen: wider ones would
  // confuse neighbouring units, and narrower ones refuse more sound decks.
  constexpr double kPlausibleFactor = 4;
  constexpr double kMatchingFactor = 1.5;
  const auto first =
      std::ranges::find_if(deck.materials, [](const auto& material) { return material.modulus > 0; });
  if (first == deck.materials.end() || !is_known(modulus)) return std::nullopt;
  const auto fits = [&](const Unit& unit, double factor) {
    return std::ranges::any_of(deck.materials, [&](const auto& material) {
      return std::abs(std::log(unit.to_si(material.modulus) / modulus)) < std::log(factor);
    });
  };
  if (fits(stated.value_or(Unit{kMegapascal}), kPlausibleFactor)) return stated.value_or(Unit{kMegapascal});
  const std::string comparison =
      fmt::format("the deck's modulus of {} against the material's {}", format_number(first->modulus),
                  format_quantity(modulus, Dimension::stress));
  for (const char* name : {"MPa", "GPa", "Pa", "psi", "kPa", "ksi"}) {
    const Unit unit = parse_unit(name, Dimension::stress, {});
    if (!fits(unit, kMatchingFactor)) continue;
    // A soft material in MPa looks like the printed one in ksi, and steel in MPa like it in psi.
    const bool is_certain =
        std::string_view(name) == "GPa" || std::string_view(name) == "Pa" || std::string_view(name) == "MPa";
    if (!is_certain && stated) return stated;
    if (!is_certain)
      throw InputError(first->where, fmt::format("{} suggests that its stresses are in {}", comparison, name),
                       "Give " + parameter("stress_unit", name) + ", or " + parameter("stress_unit", "MPa") +
                           " if the modulus is meant");
    if (stated)
      throw InputError(first->where, fmt::format("{} shows that its stresses are in {}", comparison, name),
                       "Leave out " + parameter("stress_unit"));
    findings.push_back({first->where, fmt::format("stresses are read in {}, as {} shows", name, comparison)});
    return unit;
  }
  if (stated) return stated;
  throw InputError(first->where, comparison + " leaves the unit of its stresses unclear",
                   "Correct the modulus, or give the unit, as in " + parameter("stress_unit", "MPa"));
}

void require_megapascals(const FeModel& deck) {
  // In MPa: from a rubbery plastic to the steel that preprocessors assign by default.
  constexpr Range kPlausible{10, 250'000};
  for (const FeModel::Material& material : deck.materials) {
    if (is_known(material.modulus) && !kPlausible.contains(material.modulus))
      throw InputError(material.where,
                       fmt::format("the modulus of {} is not in MPa, so the loads may not be in N",
                                   format_number(material.modulus)),
                       "Give the deck in mm, N and MPa; if it is, remove its *ELASTIC, which is not used");
  }
}

void report_heat(const FeModel& deck, double glass_transition, std::vector<Finding>& findings) {
  constexpr double kRoomTemperature = kZeroCelsius + 23;
  // Chosen limits: a higher one would apply room-temperature strengths to a softened polymer, and a lower
  // one would void the verdict for a part in a warm room.
  constexpr double kLimitOfAnyPolymer = kZeroCelsius + 40;
  constexpr double kLeastAllowedRise = 7;
  // Without *PHYSICAL CONSTANTS, a deck that starts in this range (0 to 40 °C) is taken to be in kelvin.
  constexpr Range kAmbientInKelvin{273, 313};
  // Absolute zero is -459.67 °F and -273.15 °C.
  constexpr double kBelowAnyCelsius = -400;
  const double limit = is_known(glass_transition) ? std::max((kRoomTemperature + glass_transition) / 2,
                                                             kRoomTemperature + kLeastAllowedRise)
                                                  : kLimitOfAnyPolymer;
  std::vector<double> initial = deck.initial_temperatures;
  std::erase_if(initial, [](double value) { return !is_known(value); });
  const bool in_kelvin =
      is_known(deck.absolute_zero) ? deck.absolute_zero == 0 : kAmbientInKelvin.contains(median(initial));
  const bool in_fahrenheit = deck.absolute_zero < kBelowAnyCelsius;
  for (const LoadStep& step : deck.steps) {
    double hottest = kMissing;
    for (const double value : step.loads.temperatures.empty() ? initial : step.loads.temperatures)
      hottest = std::fmax(hottest, value);
    hottest = in_kelvin       ? hottest
              : in_fahrenheit ? (hottest - deck.absolute_zero) / 1.8
                              : hottest + kZeroCelsius;
    if (!(hottest > limit)) continue;
    const auto text = [](double temperature) {
      return format_quantity(temperature, Dimension::temperature, 3);
    };
    const Message reason = is_known(glass_transition)
                               ? "halfway to the glass transition"
                               : "unless `check` is given a " + parameter("glass_transition");
    Finding finding = finding_with_parameters(
        step.where,
        fmt::format("{} reaches {}, and strengths measured at room temperature are used only up to {}, ",
                    step.name, text(hottest), text(limit)) +
            reason);
    finding.leaves_gap = finding.voids_verdict = true;
    return findings.push_back(finding);
  }
}

}  // namespace beadwise
