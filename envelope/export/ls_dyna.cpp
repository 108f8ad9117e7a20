#include <fmt/core.h>

#include "envelope/export/formats.hpp"

namespace beadwise {
namespace {

/// One line of ten-character fields, each with as many digits as fit.
std::string fields(std::initializer_list<double> values) {
  std::string line;
  for (const double value : values) {
    std::string text;
    for (int digits = 9; text.empty() || text.size() > 10; --digits)
      text = fmt::format("{:#.{}G}", value, digits);
    line += fmt::format("{:>10}", value == 0 ? "0.0" : text);
  }
  return line + "\n";
}

Export write_card(ExportJob job) {
  using enum Property;
  // LS-DYNA requires a density. This one, in kg/m^3, is typical of printing polymers.
  constexpr double kUsualDensity = 1200;
  if (!job.card.has(density)) {
    job.card.set(density, kUsualDensity, Provenance::assumed);
    job.card.notes.emplace_back(
        "The card has no density, so a usual one stands in. Replace it before a dynamic analysis.");
  }
  const Elasticity e = elasticity_of(job.card);
  // LS-DYNA takes the minor Poisson ratios. AOPT = 2 reads the material axes from the vectors a and d.
  return {
      "*KEYWORD\n" +
      job.header("$", {"Material " + job.material_name() +
                           ". Set the vector A along the bead, and D across it in the layer.",
                       "MAT_002 is elastic. The damage models have criteria of their own that cannot be held "
                       "inside the envelope: run beadwise check on the stresses."}) +
      "*MAT_ORTHOTROPIC_ELASTIC\n"
      "$      MID        RO        EA        EB        EC      PRBA      PRCA      PRCB\n" +
      fmt::format("{:>10}", job.number) +
      fields({job[density], job[E1], job[E2], job[E3], e.nu21(), e.nu31(), e.nu32()}) +
      "$      GAB       GBC       GCA      AOPT\n" + fields({job[G12], job[G23], job[G13], 2}) +
      "$       XP        YP        ZP        A1        A2        A3\n" + fields({0, 0, 0, 1, 0, 0}) +
      "$       V1        V2        V3        D1        D2        D3\n" + fields({0, 0, 0, 0, 1, 0}) +
      "*END\n"};
}

}  // namespace

Export ls_dyna_card(const ExportJob& job) { return write_card(job); }

}  // namespace beadwise
