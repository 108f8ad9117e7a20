#pragma once

#include "envelope/export/formats.hpp"

namespace beadwise {

/// A card as a material for an FEA solver. The job's card may be incomplete; the job that is returned holds
/// it as it was written.
struct ExportedCard {
  ExportJob job;
  Export files;
};

/// Refuses a card whose envelope is open, and a format that would hold the SSIC in place of the card's own
/// criterion.
ExportedCard export_card(ExportJob job, const SolverFormat& format);

}  // namespace beadwise
