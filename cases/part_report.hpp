#pragma once

#include "cases/command.hpp"
#include "envelope/breaking_load.hpp"
#include "envelope/printed_part.hpp"

namespace beadwise {

Report mapping_report(const Toolpath& path, const PrintedPart& part);

/// `load` is that of the load case in which the part breaks, in N, or missing.
void add_breaking_load(const BreakingFactor& factor, double load, Report& report);

}  // namespace beadwise
