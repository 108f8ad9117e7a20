#include <fmt/core.h>

#include "envelope/export/formats.hpp"

namespace beadwise {
namespace {

using enum Property;

/// A bulk entry in 16-character fields, four to a line. A missing value is a blank field.
std::string large_entry(std::string_view name, std::size_t number, std::vector<double> values) {
  std::string text = fmt::format("{:<8}{:>16}", std::string(name) + "*", number);
  // Lines come in pairs, each pair standing for one line of small fields.
  while ((values.size() + 1) % 8 != 0) values.push_back(kMissing);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if ((i + 1) % 4 == 0) text += "\n*       ";
    text += is_known(values[i]) ? fmt::format("{:>16.8E}", values[i] + 0.0) : std::string(16, ' ');
  }
  return text + "\n";
}

}  // namespace

Export nastran_mat8_card(const ExportJob& job) {
  elasticity_of(job.card);  // Refuses a stiffness that is missing or not positive definite.
  const InscribedTsaiWu inscribed = job.inscribed(true);
  const double k = inscribed.scale;
  // F12 is not normalised, so it depends on the units. Strengths are positive.
  const double coupling = inscribed.couplings[0] / (k * k * std::sqrt(job[Xt] * job[Xc] * job[Yt] * job[Yc]));
  return {job.header("$", {"Material " + job.material_name() +
                               " for shells. For an index, use PCOMP with FT = TSAI.",
                           describe(inscribed)}) +
              large_entry("MAT8", job.number,
                          {job[E1], job[E2], job[nu12], job[G12], job[G13], job[G23], job[density], kMissing,
                           kMissing, kMissing, k * job[Xt], k * job[Xc], k * job[Yt], k * job[Yc],
                           k * job[S12], kMissing, coupling}),
          "", inscribed};
}

Export nastran_mat9_card(const ExportJob& job) {
  // The upper triangle of the stiffness by rows. Nastran orders the stress components as `Stress` does.
  const Matrix6d stiffness = stiffness_matrix(elasticity_of(job.card));
  std::vector<double> values;
  for (int i = 0; i < 6; ++i) {
    for (int j = i; j < 6; ++j) values.push_back(stiffness(i, j) / job.units.stress);
  }
  values.push_back(job[density]);
  return {job.header("$", {"Material " + job.material_name() +
                               " for solids. Name a CORD2R of the material axes in PSOLID.",
                           "MAT9 has no failure criterion: run beadwise check on the stresses."}) +
          large_entry("MAT9", job.number, values)};
}

}  // namespace beadwise
