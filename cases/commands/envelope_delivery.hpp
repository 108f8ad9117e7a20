#pragma once

#include "cases/commands/session.hpp"
#include "cases/workflows/envelope.hpp"
#include "envelope/criteria/surface.hpp"

namespace beadwise {

/// Writes an envelope's files into the folder, hands its card to later steps, and reports it. `triples` are
/// the stress components of further surfaces, and the `measured` failure points go into the plots.
Report deliver_envelope(const Envelope& envelope, const std::vector<Triple>& triples,
                        std::span<const Stress> measured, const std::filesystem::path& folder,
                        Session& session);

}  // namespace beadwise
