#include "materials/tables/shared_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numeric/statistics.hpp"
#include "core/text.hpp"

namespace beadwise {

void require_plausible_strengths(const ColumnTable& table, std::span<const std::size_t> fields,
                                 std::vector<double> strengths) {
  // A chosen limit: far above a printed plastic's strength in MPa, but below the number for 5 MPa in psi
  // (725).
  constexpr double kStrongest = 700 * kMegapascal;
  const auto unstated = std::ranges::find_if(
      fields, [&](std::size_t field) { return table.has(field) && !table.stated_unit(field); });
  const double typical = median(std::move(strengths));
  if (unstated == fields.end() || !(typical > kStrongest)) return;
  throw InputError(table.header_position(),
                   fmt::format("strengths of about {} state no unit, and are too high for MPa",
                               format_number(typical / kMegapascal)),
                   "Put the unit into each header, as in " + quote(table.header_of(*unstated) + " [psi]"));
}

}  // namespace beadwise
