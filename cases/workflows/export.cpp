#include "cases/workflows/export.hpp"

#include <fmt/core.h>

#include "envelope/criteria.hpp"
#include "envelope/criteria/ssic.hpp"
#include "materials/assumptions.hpp"

namespace beadwise {

ExportedCard export_card(ExportJob job, const SolverFormat& format) {
  job.card = with_assumptions(job.card);
  const CriterionKind& kind = criterion_kind_of(job.card);
  if (kind.interactions == Interactions::normal) {
    for (const auto& slopes : kShearSlopes)
      std::ranges::for_each(slopes, [&](Property slope) { job.card.unset(slope); });
  }
  ssic_tensor(job.card);  // Called only to refuse an open surface.
  Export files = format.write(job);
  if ((files.inscribed || format.name == "json") && kind.interactions == Interactions::none) {
    throw InputError(
        job.card.where, fmt::format("the card is for {}, and this format would hold the SSIC", kind.name),
        "Export an elastic card (calculix, nastran-mat9, ls-dyna), or make the card with the SSIC");
  }
  return {std::move(job), std::move(files)};
}

}  // namespace beadwise
