#include "envelope/check/outcome.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace beadwise {

Outcome outcome_of(const Verdict& worst, double mesh_error, const Buckling& buckling,
                   bool has_unchecked_places, std::span<const Finding> findings) {
  const double buckling_factor = buckling.allowable_share * buckling.lowest().factor;
  Outcome outcome{
      .reserve_factor = std::min(worst.reserve(), buckling_factor),
      .buckles_first = buckling_factor < worst.reserve(),
      .is_complete = !has_unchecked_places && std::ranges::none_of(findings, &Finding::leaves_gap),
      .assured_reserve = 1 / (worst.index * (1 + std::fmax(mesh_error, 0)) + 1 / buckling_factor)};
  for (const Finding& finding : findings) {
    if (finding.voids_verdict) outcome.objections.push_back(finding.message);
  }
  if (buckling.overestimate > 1 && buckling_factor / buckling.overestimate < worst.reserve()) {
    outcome.objections.push_back(fmt::format(
        "the first-order elements lock in bending, so the buckling factor may be {:.2g} times too high; "
        "use elements of second order or C3D8I",
        buckling.overestimate));
    outcome.is_complete = false;
  }
  outcome.kind = outcome.reserve_factor <= 1                                   ? Outcome::Kind::fails
                 : !outcome.objections.empty() || outcome.assured_reserve <= 1 ? Outcome::Kind::not_shown
                 : outcome.is_complete                                         ? Outcome::Kind::holds
                                       : Outcome::Kind::holds_where_checked;
  return outcome;
}

}  // namespace beadwise
