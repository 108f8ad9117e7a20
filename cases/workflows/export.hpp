#pragma once

#include "envelope/export/formats.hpp"

namespace beadwise {

/// A card as a material for an FEA solver.
struct ExportedCard {
  ExportJob job;  ///< Holds the card as it was exported, with its assumptions filled in.
  Export files;
};

/// Exports the job's card, which may be incomplete. Refuses a card whose envelope is open, and a format that
/// would hold the SSIC in place of the criterion that the card names.
ExportedCard export_card(ExportJob job, const SolverFormat& format);

}  // namespace beadwise
