#include <fmt/core.h>

#include "envelope/export/formats.hpp"

namespace beadwise {

Export ansys_card(const ExportJob& job) {
  using enum Property;
  elasticity_of(job.card);  // Refuses a stiffness that is missing or not positive definite.
  const InscribedTsaiWu inscribed = job.inscribed(false);
  std::string text =
      job.header("!", {"Material " + job.material_name() +
                           ". Give its elements an ESYS with x along the bead and z the build direction.",
                       "Read TWSR, with RSYS,SOLU. "
                       "The maximum stress criterion on these strengths is not inside the envelope.",
                       describe(inscribed)});
  // Ansys's PR labels are the major Poisson ratios, which the card also holds.
  for (const auto& [label, property] : {std::pair("EX", E1),
                                        {"EY", E2},
                                        {"EZ", E3},
                                        {"PRXY", nu12},
                                        {"PRYZ", nu23},
                                        {"PRXZ", nu13},
                                        {"GXY", G12},
                                        {"GYZ", G23},
                                        {"GXZ", G13},
                                        {"DENS", density}}) {
    if (job.card.has(property)) text += fmt::format("MP,{},{},{:.9e}\n", label, job.number, job[property]);
  }
  // Ansys's coupling is twice f*. Ansys replaces a zero by its default of -1, so a tiny value stands for
  // zero.
  constexpr double kNearlyZero = 1e-14;
  const auto coupling = [&](std::size_t plane) {
    return std::abs(inscribed.couplings.at(plane)) < kNearlyZero ? kNearlyZero
                                                                 : 2 * inscribed.couplings.at(plane);
  };
  const double k = inscribed.scale;
  text += fmt::format("TB,FCLI,{},1,20,1\nTBDATA,1,{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e}\n", job.number,
                      k * job[Xt], -k * job[Xc], k * job[Yt], -k * job[Yc], k * job[Zt], -k * job[Zc]);
  text += fmt::format("TBDATA,7,{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e}\n", k * job[S12], k * job[S23],
                      k * job[S13], coupling(0), coupling(1), coupling(2));
  return {text, "", inscribed};
}

}  // namespace beadwise
