#pragma once

#include "core/units.hpp"
#include "ingest/fea/calculix_deck.hpp"

namespace beadwise {

/// Refuses the moments and fixed rotations of a solved deck that ccx drops without a word.
void require_read_as_meant(const FeModel& deck);

/// Refuses a load that acts on nothing, a change of temperature without an expansion coefficient, and a
/// static step in which the model is free to move.
void require_sound_loads(const FeModel& deck);

/// The unit of a deck's stresses, as its stiffness shows it. `modulus` is that of the printed material, in
/// Pa, and `stated` what the user says of the unit. Empty if the deck has no stiffness, or `modulus` is
/// missing. Refuses a stiffness that fits no unit, or another than the stated one.
std::optional<Unit> stress_unit_of(const FeModel& deck, double modulus, const std::optional<Unit>& stated,
                                   std::vector<Finding>& findings);

/// Refuses a deck whose stiffness shows that its forces are not in N and its stresses not in MPa.
void require_megapascals(const FeModel& deck);

/// Reports a step that is too hot for strengths measured at room temperature: over halfway from there to the
/// glass transition, or over 40 °C if that is missing.
void report_heat(const FeModel& deck, double glass_transition, std::vector<Finding>& findings);

}  // namespace beadwise
