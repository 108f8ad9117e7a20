#pragma once

#include <span>
#include <vector>

#include "cases/session.hpp"
#include "envelope/surface.hpp"

namespace beadwise {

/// Writes the envelope of `cards[0]` to the output folder, hands its card to later steps, and reports it.
/// A second card is its mean. `measured` failure points go into the plots.
Report deliver_envelope(std::vector<Card> cards, const std::vector<Triple>& triples,
                        std::span<const Stress> measured, const Arguments& arguments, Session& session);

}  // namespace beadwise
