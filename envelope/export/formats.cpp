#include "envelope/export/formats.hpp"

#include <array>

namespace beadwise {

std::span<const SolverFormat> solver_formats() {
  static constexpr std::array<SolverFormat, 7> kFormats{{{"calculix", ".inp", "", calculix_card},
                                                         {"abaqus", ".inp", "_uvarm.f", abaqus_card},
                                                         {"ansys", ".mac", "", ansys_card},
                                                         {"nastran-mat8", ".bdf", "", nastran_mat8_card},
                                                         {"nastran-mat9", ".bdf", "", nastran_mat9_card},
                                                         {"ls-dyna", ".k", "", ls_dyna_card},
                                                         {"json", ".json", "", json_card}}};
  return kFormats;
}

}  // namespace beadwise
