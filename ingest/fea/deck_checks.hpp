#pragma once

#include "core/units.hpp"
#include "ingest/fea/calculix_deck.hpp"

namespace beadwise {

/// Refuses a solved deck that has a moment or a prescribed rotation on the reference node of a rigid body,
/// which ccx drops silently.
void require_no_dropped_rotations(const FeModel& deck);

/// Refuses a load that acts on nothing, a change of temperature without an expansion coefficient, and a
/// static step in which the model is free to move.
void require_valid_loads(const FeModel& deck);

/// The unit of a deck's stresses, inferred by comparing its moduli with `modulus`, that of the printed
/// material in Pa. `stated` is the unit that the user gave, if any. Empty if the deck has no modulus, or
/// `modulus` is missing. Refuses a deck that plainly contradicts the stated unit, or whose unit is unclear
/// and not stated.
std::optional<Unit> stress_unit_of(const FeModel& deck, double modulus, const std::optional<Unit>& stated,
                                   std::vector<Finding>& findings);

/// Refuses a deck with a modulus that is implausible in MPa, since its forces may then not be in N.
void require_megapascals(const FeModel& deck);

/// Voids the verdict at the first step that is too hot for strengths measured at room temperature. The limit
/// is halfway from 23 °C to `glass_transition` (in K) but at least 30 °C, or 40 °C if that is missing.
void report_heat(const FeModel& deck, double glass_transition, std::vector<Finding>& findings);

}  // namespace beadwise
