#include "materials/records/gcode.hpp"

#include <algorithm>

namespace beadwise {

void require_part(const Gcode& gcode) {
  const GcodeSummary& summary = gcode.summary;
  if (std::ranges::none_of(gcode.beads, [&](const Extrusion& bead) { return summary.is_part(bead.role); }))
    throw InputError({summary.source}, "the file prints only skirts, supports or purges",
                     "Give the G-code of a part");
  for (const Extrusion& bead : gcode.beads) {
    if (!std::isfinite(bead.x0 + bead.y0 + bead.x1 + bead.y1 + bead.top + bead.height + bead.filament +
                       bead.speed))
      throw InputError({summary.source, bead.line}, "a bead has a value that is not finite",
                       "Correct the move");
  }
}

}  // namespace beadwise
