// From ABS coupons to the load that breaks a printed part: breaking_load COUPONS.csv PART.gcode PART.inp
// The three inputs are read first. Each step then takes the last one's result in memory. It needs ccx.
#include <iostream>

#include "cases/calculix/calculix_solver.hpp"
#include "cases/workflows/fit.hpp"
#include "cases/workflows/part.hpp"
#include "ingest/fea/part_mesh.hpp"
#include "ingest/gcode/gcode_file.hpp"

int main(int argc, char** argv) {
  using namespace beadwise;
  if (argc != 4) {
    std::cerr << "usage: breaking_load COUPONS.csv PART.gcode PART.inp\n";
    return 2;
  }
  try {
    const CouponTable coupons = read_coupons(argv[1]);
    const Gcode gcode = read_gcode(argv[2]);
    const PartMesh mesh = read_part_mesh(argv[3]);

    const Model model = fit_coupons(coupons, {.polymer = library_polymer("abs")}).model;
    const Toolpath path = prepare_toolpath(gcode, model);
    const MappedPart mapped = map_part(path, {model}, mesh.model);
    const PartCheck check = check_part(mapped, mesh.model, CalculixSolver(mesh.lines));

    for (const Finding& finding : check.assessment.findings) std::cerr << finding.text() << "\n";
    std::cout << name_in(kOutcomes, check.assessment.outcome.kind) << "\n"
              << "reserve factor " << check.assessment.outcome.reserve_factor << "\n"
              << "breaking load in N " << check.breaking_load() << "\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
