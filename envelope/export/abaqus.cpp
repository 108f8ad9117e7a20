#include <fmt/core.h>

#include <algorithm>

#include "envelope/criteria/ssic.hpp"
#include "envelope/export/formats.hpp"

namespace beadwise {
namespace {

using enum Property;

/// The Fortran source of a UVARM subroutine that evaluates the card's SSIC, in the job's units.
std::string uvarm_source(const ExportJob& job) {
  static constexpr std::array<std::array<std::string_view, 2>, 1> kTemplate{{
#include "uvarm_template.inc"
  }};
  const StrengthTensor f = ssic_tensor(job.card);
  const double unit = job.units.stress;
  std::string constants = fmt::format("      DATA NPASS/{}/\n", f.denies_pressure_credit ? 2 : 1);
  const auto add = [&](std::string_view name, std::size_t index, double value) {
    std::string number = fmt::format("{:.16E}", value);
    std::ranges::replace(number, 'E', 'D');
    constants += fmt::format("      DATA {}({})/{}/\n", name, index + 1, number);
  };
  for (std::size_t k = 0; k < 3; ++k) {
    const StrengthTensor::Plane& plane = f.planes.at(k);
    add("FLIN", k, f.linear.at(k) * unit);
    for (const auto& [name, value] : {std::pair("FNOR", f.normal.at(k)),
                                      {"FSHR", plane.shear},
                                      {"FLOW", plane.coupling.low},
                                      {"FHIGH", plane.coupling.high},
                                      {"FONE", plane.shear_coupling[0]},
                                      {"FTWO", plane.shear_coupling[1]}}) {
      add(name, k, value * unit * unit);
    }
  }
  for (std::size_t k = 0; k < 6; ++k) {
    add("TENS", k, job[kPositiveStrength.at(k)]);
    add("COMP", k, job[kNegativeStrength.at(k)]);
  }
  return job.header("C", {"The full SSIC. UVARM1 is the failure index. "
                          "UVARM2 is the reserve factor, or -1 where Abaqus gave no stress.",
                          "UVARM3 is the largest share of a strength: "
                          "1 bead, 2 between beads, 3 between layers, 4 shear."}) +
         fmt::format(fmt::runtime(kTemplate[0][1]), fmt::arg("constants", constants),
                     fmt::arg("name", to_upper(job.material_name())));
}

}  // namespace

Export abaqus_card(const ExportJob& job) {
  const std::string elastic = elastic_keywords(job);
  const InscribedTsaiWu inscribed = job.inscribed(true);
  const double k = inscribed.scale;
  // *FAIL STRESS belongs to *ELASTIC, so it goes before any *DENSITY. Its compressive strengths are negative.
  const std::size_t after_elastic = std::min(elastic.find("*DENSITY"), elastic.size());
  return {job.header(
              "**",
              {"Run Abaqus/Standard with user= the _uvarm.f file, and request UVARM: that is the full SSIC.",
               "*FAIL STRESS serves plane-stress, shell and membrane elements only; "
               "request CFAILURE and read TSAIW.",
               describe(inscribed)}) +
              elastic.substr(0, after_elastic) +
              fmt::format("*FAIL STRESS\n{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e}\n", k * job[Xt],
                          -k * job[Xc], k * job[Yt], -k * job[Yc], k * job[S12], inscribed.couplings[0]) +
              elastic.substr(after_elastic) + "*USER OUTPUT VARIABLES\n3\n",
          uvarm_source(job), inscribed};
}

}  // namespace beadwise
